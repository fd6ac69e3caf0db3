# Sleeps, deadlines and timers under --deterministic=yes.
# shellcheck shell=bash

# shellcheck source=tests/e2e/tool/repeats.bash
. "$SOURCE/tests/e2e/tool/repeats.bash"

test_waits_take_their_time_on_both_clocks() {
    compile processes/waits.c -static
    profile --deterministic=yes ./waits
    assert_equal 9 "$(wc -l <stdout)"
    local way own kernel
    while read -r way own kernel; do
        assert_equal 50 "$own" "virtual milliseconds of $way"
        ((kernel >= 40)) || fail "$way returned after $kernel ms"
    done <stdout
}

test_the_processor_s_counter_shows_virtual_nanoseconds() {
    compile processes/counter.c -static
    profile --deterministic=yes ./counter
    # Each reading adds a microsecond.
    assert_equal "reading 1000 sleep 20001000 work 30001000$(by_processor '' ' frequency 1000000000')" "$(xargs <stdout)"
}

test_timers_ring_at_the_same_instruction() {
    compile threads/timers.c -static
    assert_repeats "$PWD/timers"
    assert_equal "20000 20000 20000 20000 20000" "$(awk '/_left/ { print $2 }' first | xargs)" "microseconds left"
    # The loop has 6 instructions, or 5 on arm64, and 20 ms are 20 million of those.
    local timer rounds=$((20000000 / $(by_processor 6 5)))
    for timer in real virtual profile posix; do
        assert_near $rounds "$(awk -v name=$timer '$1 == name { print $2 }' first)" 100000 "rounds before $timer"
    done
}

test_timers_ring_without_instrumentation() {
    compile threads/timers.c -static
    assert_repeats --instr-atstart=no "$PWD/timers"
}

test_an_alarm_outlives_an_exec() {
    local traced
    for traced in yes no; do
        expect_status 142 valgrind_tool cgprof --deterministic=yes --trace-children=$traced \
            perl -e 'alarm 1; exec "sleep", 100'
    done
}

test_the_cpu_clock_leaves_out_a_sleep_before_an_exec() {
    compile processes/noisy.c -static
    profile --deterministic=yes --trace-children=yes perl -e 'select undef, undef, undef, 0.3; exec "./noisy"'
    local clocks
    read -ra clocks < <(awk '$1 == "clock" { print $2 }' stdout | xargs)
    assert_between 1000300000000 1000400000000 "${clocks[1]}" "the monotonic clock"
    assert_between 0 20000000 "${clocks[2]}" "the process's CPU clock"
    assert_between 0 20000000 "${clocks[3]}" "the thread's CPU clock"
}

test_deadlines_come_by_virtual_time_where_they_can() {
    compile threads/deadlines.c -static
    local way
    for way in receive semaphore sleeping_child; do
        profile --deterministic=yes ./deadlines $way 300
        assert_equal 6 "$(cat stdout)" "waits of 50 ms in $way"
        [[ $(unpinned) != *"real clock"* ]] || fail "$way has used the real clock"
    done
    profile --deterministic=yes --trace-children=yes ./deadlines sleeping_program 150
    assert_equal 3 "$(cat stdout)" "programs that sleep for 50 ms"
    [[ $(unpinned) != *"real clock"* ]] || fail "a traced program's time has not reached its parent"
    assert_repeats "$PWD/deadlines" unread_timer 20
    assert_equal "" "$(unpinned)"
}

test_deadlines_come_by_the_real_clock_where_they_must() {
    compile threads/deadlines.c -static
    local way
    for way in sleeping_program quick_child read_from_child poll_child; do
        VALGRIND_LIB=$TOOLS "$VALGRIND" --tool=cgprof --deterministic=yes --cgprof-out-file=$way.%p ./deadlines $way 300 &
        wait $!
        assert_matches $way.$! '^desc: Unpinned: .*the real clock'
    done
}

test_waiting_for_a_stranger_lets_time_pass() {
    compile threads/outside.c -static
    mkfifo pipe
    { sleep 1.1 && echo; } >pipe &
    profile --deterministic=yes ./outside timed_input
    assert_between 1 60 "$(cat stdout)" "seconds"
    assert_equal "input, the real clock" "$(unpinned)"
}

test_a_shell_s_deadline_and_python_s_time_out_end() {
    # shellcheck disable=SC2016
    profile --deterministic=yes bash -c 'while ((SECONDS < 1)); do sleep 0.2; done'
    need /usr/bin/python3
    expect_status 1 valgrind_tool cgprof --deterministic=yes /usr/bin/python3 -I -S -c 'import subprocess
subprocess.run("while echo; do sleep 0.05; done", shell=True, capture_output=True, timeout=0.5)'
    assert_matches stderr TimeoutExpired
}
