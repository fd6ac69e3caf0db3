# The commands of vgdb and GDB's monitor, on a program in any state.
# shellcheck shell=bash

compile processes/waiting.c -pthread
VGDB=${VALGRIND%/*}/vgdb

# start STATE [OPTION...]
start() {
    rm -f input progress profile.out*
    mkfifo input
    VALGRIND_LIB=$TOOLS "$VALGRIND" --tool=cgprof -q --cgprof-out-file=profile.out \
        --vgdb-prefix="$PWD/vgdb" "${@:2}" ./waiting "$1" <input >progress &
    pid=$!
    exec {input}>input
    until grep -qs waiting progress; do sleep 0.05; done
}

send() {
    "$VGDB" --vgdb-prefix="$PWD/vgdb" --pid="$pid" "$@" >answer 2>&1 {input}>&-
}

finish() {
    exec {input}>&-
    wait "$pid"
}

# The millions of instructions in before and after.
assert_millions() {
    assert_consistent "$2"
    load_profile "$2"
    assert_equal "$1" "$(jq '[.functions[] | select(.name == "before" or .name == "after") | .self.Ir] |
        (add // 0) / 1e6 | floor' profile.json)" "millions in $2"
}

check_every_command() {
    start "$1"
    send help
    assert_matches answer 'cgprof monitor commands'
    send dump my hint
    send instrumentation off
    send instrumentation
    assert_matches answer '^instrumentation: off'
    send instrumentation sideways
    assert_matches answer 'takes on or off'
    send instrumentation on
    finish
    assert_matches profile.out.1 '^desc: Trigger: dump my hint$'
    assert_millions 1 profile.out.1
    assert_millions 10 profile.out

    start "$1"
    send zero
    finish
    assert_millions 10 profile.out

    start "$1"
    send instrumentation off
    finish
    assert_millions 1 profile.out
}

test_a_busy_program() {
    check_every_command busy
}

test_a_sleeping_program() {
    check_every_command asleep
}

test_a_program_blocked_in_a_read() {
    check_every_command reading
}

test_a_program_with_threads() {
    check_every_command threads
}

test_commands_at_a_breakpoint() {
    need gdb
    valgrind_tool cgprof -q --cgprof-out-file=profile.out --vgdb-error=0 --vgdb-prefix="$PWD/vgdb" \
        ./waiting reading </dev/null >progress &
    gdb -batch -ex "target remote | $VGDB --wait=20 --vgdb-prefix=$PWD/vgdb" -ex 'monitor zero' \
        -ex 'break after' -ex continue -ex 'monitor dump' -ex delete -ex continue ./waiting >stdout 2>&1
    wait $!
    assert_millions 1 profile.out.1
    assert_near 1000000 "$(inclusive main)" 5000 'the open call'
    assert_millions 10 profile.out
    assert_near 10000000 "$(inclusive main)" 100 'the rest of it'
}
