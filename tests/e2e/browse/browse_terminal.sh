# How cgprof browse behaves as a terminal program: keys, sizes, colours, and giving the terminal back.
# shellcheck shell=bash

# shellcheck source=tests/e2e/browse/tmux.bash
. "$SOURCE/tests/e2e/browse/tmux.bash"

# Function N costs 1,000 - N, at line N of "-a b.c". Each of the first 60 calls the next.
write_many() {
    seq -f 'text %g' 100 >'-a b.c'
    touch -d yesterday -- '-a b.c'
    awk 'BEGIN {
        print "events: Ir\nfl=-a b.c"
        for (i = 1; i <= 100; i++) {
            printf "fn=f%d\n%d %d\n", i, i, 1000 - i
            for (below = 0; i < 60 && below < 60 - i; below++)
                cost = (below > 0 ? cost : 0) + 1000 - (i + 1 + below)
            if (i < 60)
                printf "cfn=f%d\ncalls=1 %d\n%d %d\n", i + 1, i + 1, i, cost
        }
    }' >many.out
}

assert_cursor() {
    assert_matches screen "^>.* $1( |$)"
}

# Whether the terminal shows its alternate screen, shows its cursor, and has changed its arrow keys.
terminal_is() {
    [[ $(own_tmux display-message -t "s$session" -p '#{alternate_on}#{cursor_flag}#{keypad_cursor_flag}') == "$1" ]]
}

assert_restored() {
    eventually terminal_is 010
    cmp before "${1:-after}"
}

test_it_refuses_what_it_cannot_draw_on() {
    write_many
    expect_status 2 cgprof browse many.out
    assert_matches stderr "browse needs a terminal.*'cgprof annotate'"
    refute_matches stdout .
    expect_status 2 cgprof browse many.out -o file
    assert_matches stderr 'writes no file'
    in_terminal 200 24 'TERM=dumb cgprof browse many.out; TERM=absent cgprof browse many.out
        cgprof browse --event=Dr many.out; cgprof browse absent.out'
    await_end 2
    await 'absent.out'
    assert_matches screen 'TERM=dumb: it cannot move its cursor'
    assert_matches screen 'TERM=absent: it is not known'
    assert_matches screen "no event 'Dr'"
}

test_moving_searching_and_going_back() {
    write_many
    in_terminal 80 24 'cgprof browse - <many.out'
    await '[?] help'
    press j Down k
    assert_cursor f2
    press Space
    assert_cursor f19
    press u
    assert_cursor f11
    press G j
    assert_cursor f100
    press Home /F7 Enter
    assert_cursor f1
    press /f7 Enter n n N
    assert_cursor f70
    press Enter s
    assert_cursor 'text 70'
    press q q
    assert_cursor f70
    send /absent Enter
    await "^no row has 'absent'"
    send a
    await 'no addresses'
    send 4
    await 'no heap data'

    # A key that terminfo lacks is no Esc and no digits.
    press o $'\e[1;9;3q'
    assert_matches screen '^Functions by inclusive cost'
    press '?'
    assert_matches screen ' F +focus'

    # Deep in a tree, names stay in view.
    press 3 - /f58 Enter
    assert_cursor f58
    assert_matches screen '^Note: the profile has no calling contexts'
    press Left Left
    assert_cursor f57
    press - +
    assert_cursor f60
    send q
    await_end 0
}

test_it_follows_a_resize() {
    write_many
    browse 80 24 many.out
    press G
    local size
    for size in 120x40 20x5 3x2 50x16; do
        own_tmux resize-window -t "s$session" -x "${size%x*}" -y "${size#*x}"
        [[ $size != 120x40 ]] || await '^-{120}$'
    done
    await '^-{50}$'
    press
    assert_cursor f100
    assert_equal 9 "$(rows | wc -l)" rows
    refute_matches screen Calls
}

test_names_and_source_stay_text() {
    printf 'one\033[31m\ttwo\a\n' >hostile.c
    local long=a_namespace_of_some_length::another_of_some_length::and_a_third
    printf 'events: Ir\nfl=hostile.c\nfn=%b\n1 9\nfn=%s\n1 8\nfn=%s\n1 7\n' 'a\e]0;b\a\xff\xc2\x9b' \
        "void $long::Table<std::pair<int, long> >::rehash(int)" "$(printf '名%.0s' {1..40})前" >hostile.out
    browse 80 24 hostile.out
    assert_matches screen '^>.* a\\x1b]0;b\\x07\\xff\\x9b '
    assert_matches screen ' a_names.*….*::Table::rehash$'
    assert_matches screen '名….*名前$'
    press j
    assert_matches screen '^void a_namespace'
    press w '>' '>'
    assert_matches screen '^>.*pair<int, long>'
    press s
    assert_matches screen 'one\\x1b\[31m +two\\x07'
    rm hostile.c
    press q s
    assert_matches screen '^Note: the file was not found'
    assert_matches screen '^> +24 100.0% +1$'
}

test_no_color_is_honoured() {
    write_many
    local colour=$'\e\\[([0-9]+;)*(3[0-8]|4[0-8])[;m]'
    browse 80 24 many.out
    capture_with_colours
    assert_matches screen "$colour"
    in_terminal 80 24 'NO_COLOR=1 cgprof browse many.out'
    await '1/100'
    capture_with_colours
    refute_matches screen "$colour"
    assert_matches screen $'\e\\[([0-9]+;)*7m.*>'
}

test_the_terminal_is_restored_on_every_exit() {
    write_many
    local end
    for end in Q C-c TERM HUP QUIT USR1 ABRT SEGV; do
        # shellcheck disable=SC2016
        in_terminal 80 24 'trap : INT; ulimit -c 0; stty -g >before
            ASAN_OPTIONS=handle_segv=0 sh -c "echo \$\$ >pid; exec cgprof browse many.out"
            status=$?; stty -g >after; (exit $status)'
        await '1/100'
        eventually terminal_is 101
        case $end in
        Q) send Q && await_end 0 ;;
        C-c) send C-c && await_end 130 ;;
        *) kill -s "$end" "$(<pid)" && await_end $((128 + $(kill -l "$end"))) ;;
        esac
        assert_restored
    done
}

is_gone() {
    ! grep -qs '^State:.*[RSD] ' "/proc/$1/status"
}

test_it_ends_with_its_terminal_even_under_nohup() {
    write_many
    in_terminal 80 24 'trap "" HUP; echo $$ >pid; exec cgprof browse many.out'
    await '1/100'
    own_tmux new-session -d cat \; kill-session -t "s$session"
    eventually is_gone "$(<pid)"
}

test_ctrl_z_gives_the_terminal_back_until_fg() {
    write_many
    in_terminal 80 24 'set -m; stty -g >before; cgprof browse many.out
        stty -g >during; echo waiting; read -r line; fg; stty -g >after'
    await '1/100'
    press j
    await '2/100'
    send C-z
    await '^waiting'
    assert_restored during
    own_tmux resize-window -t "s$session" -x 100 -y 30
    send Enter
    await '^-{100}$'
    press Down
    assert_cursor f3
    send q
    await_end 0
    assert_restored
}

test_the_editor_gets_the_line_and_the_terminal() {
    write_many
    # shellcheck disable=SC2016
    echo 'stty -g >during; printf "<%s>" "$@"; echo; read -r status; exit "$status"' >editor
    in_terminal 80 24 'stty -g >before; EDITOR="sh editor --wait" cgprof browse many.out; stty -g >after'
    await '1/100'
    send j j v
    await '^<--wait><\+3><\./-a b\.c>'
    assert_restored during
    send 0 Enter
    await '3/100'
    press s Down Down
    send v
    await '<\+4>'
    send 5 Enter
    await 'the editor, sh editor --wait, ended with status 5'
    send Q
    await_end 0
    assert_restored
}
