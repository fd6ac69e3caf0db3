# Drives cgprof browse in a tmux server of the test's own. Nothing here waits for a fixed time.
# shellcheck shell=bash

own_tmux() {
    tmux -u -S socket -f /dev/null "$@"
}

# in_terminal WIDTH HEIGHT SCRIPT: runs it with sh, in place of any earlier one. The file `ended`
# then gets its status, and the terminal stays as the script left it.
in_terminal() {
    need tmux
    unset NO_COLOR VISUAL TMUX
    trap 'own_tmux kill-server' EXIT
    rm -f ended
    printf '%s\necho $? >status; mv status ended; read -r line\n' "$3" >script
    session=$((${session:-0} + 1))
    own_tmux new-session -d -s "s$session" -x "$1" -y "$2" -c "$PWD" sh script
    own_tmux set-option -g status off \; resize-window -t "s$session" -x "$1" -y "$2"
}

send() {
    own_tmux send-keys -t "s$session" -- "$@"
}

capture() {
    own_tmux capture-pane -t "s$session" -p >screen
}

capture_with_colours() {
    own_tmux capture-pane -t "s$session" -p -e >screen
}

# eventually COMMAND...
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "still not true: $*"$'\n'"$(capture && cat screen)"
        sleep 0.03
    done
}

screen_has() {
    capture && grep -Eq -- "$1" screen
}

# await REGEX: leaves the screen that matches in the file `screen`.
await() {
    eventually screen_has "$1"
}

# press KEY...: leaves the whole screen after them in the file `screen`. That is known to be drawn
# once its last line shows a search, which is typed after the keys and then given up.
press() {
    presses=$((${presses:-0} + 1))
    send "$@" "/$presses."
    await "^/${presses}[.]"
    send C-g
}

# browse WIDTH HEIGHT ARGUMENT...
browse() {
    in_terminal "$1" "$2" "cgprof browse ${*:3}"
    await '[?] help'
    press C-l
}

await_end() {
    eventually test -e ended
    assert_equal "$1" "$(<ended)" "exit status"
}

# The rows on the screen without the cursor's mark or thousands separators, and with 0 for a dot.
rows() {
    sed -En '/^[ >] +(Self |Incl\. |Bytes |\+\/-)?[A-Za-z].* (Function|Line|Address|Thread|Region|Object)/,/^-----/p' screen |
        sed -E '1d; $d; /^$/d; s/^.//; s/([0-9]),([0-9])/\1\2/g; s/ \. / 0 /g'
}

# figure REGEX [N]: the Nth word of the first row that matches [1].
figure() {
    rows | grep -E -- "$1" | awk -v n="${2:-1}" 'NR == 1 { print $n }'
}

screen_total() {
    sed -En '2s/.*Total ([0-9,]+) .*/\1/p' screen | tr -d ,
}
