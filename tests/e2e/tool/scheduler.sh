# Threads under --deterministic=yes.
# shellcheck shell=bash

# shellcheck source=tests/e2e/tool/repeats.bash
. "$SOURCE/tests/e2e/tool/repeats.bash"
# shellcheck source=tests/threaded.sh
. "$SOURCE/tests/threaded.sh"

# Each must also give the sum that it gives natively, if it prints one.
assert_threaded_repeat() {
    local name
    for name; do
        prepare_threaded "$name" 1
        assert_repeats "${threaded_options[@]}" "${threaded[@]}"
        "${threaded[@]}" >native
        assert_equal "$(grep -a ^sum native)" "$(grep -a ^sum first)" "$name"
        [[ $(unpinned) != *threads* ]] || fail "$name has left the scheduler"
    done
}

test_locks_conditions_and_stealing_repeat() {
    assert_threaded_repeat queue spin_locks stealing timed_waits come_and_go
    assert_equal "" "$(unpinned)"
}

test_openmp_repeats_on_the_cores_asked_for() {
    assert_threaded_repeat openmp
    assert_matches first '^threads 2$'
}

test_a_server_and_its_clients_repeat() {
    assert_threaded_repeat server
    assert_equal "port numbers" "$(unpinned)"
}

test_compressors_repeat() {
    local name
    for name in zstd xz; do
        assert_threaded_repeat $name
        cmp -n "$(stat -c %s native)" native first
    done
}

test_python_threads_repeat() {
    need /usr/bin/python3
    assert_threaded_repeat python
}

test_rust_channels_repeat() {
    need rustc
    assert_threaded_repeat rust
}

test_goroutines_repeat() {
    if [[ $VALGRIND_ARCH == arm64 ]]; then # Go writes far below the stack pointer there
        prepare_threaded go 1
        "$VALGRIND" -q --tool=none "${threaded[@]}" >/dev/null 2>&1 || skip 'Valgrind itself cannot run this Go program'
    fi
    assert_threaded_repeat go
}

test_the_seed_picks_the_schedule_and_not_the_result() {
    prepare_threaded queue 1
    local seed
    for seed in 0 1 2; do
        profile --deterministic=yes --seed=$seed "${threaded[@]}"
        cat stdout
    done >outputs
    assert_equal 1 "$(grep ^sum outputs | sort -u | wc -l)" sums
    assert_equal 3 "$(grep ^order outputs | sort -u | wc -l)" orders
    assert_repeats --seed=2 "${threaded[@]}"
    assert_equal "$(tail -n 1 outputs)" "$(grep ^order first)"
}

test_the_schedule_is_the_same_with_each_back_end_and_model() {
    local way options
    for way in spin stealing timed_waits; do
        prepare_threaded $way 1
        for options in --backend=native --backend=portable --cache-sim=no --separate-threads=yes; do
            profile --deterministic=yes --combine-dumps=yes $options "${threaded[@]}"
            echo "$(total Ir) $(xargs <stdout)"
        done >results
        assert_equal 1 "$(sort -u results | wc -l)" "different results of $way"
    done
}

test_spinning_does_not_swamp_the_profile() {
    local level way alone
    for level in -O0 -O2; do
        compile threads/workloads.cpp $level
        profile --deterministic=yes ./workloads spin 0
        alone=$(total Ir)
        # A whole slice for each of the 400 changes of thread would be 800 million.
        for way in spin pause yield spin_on_sleeper; do
            profile --deterministic=yes ./workloads $way
            assert_between 0 2500000 $(($(total Ir) - alone)) "instructions of $way at $level"
        done
    done
}

test_a_loop_that_counts_in_memory_is_not_taken_for_spinning() {
    prepare_threaded count_until_told 1
    profile --deterministic=yes "${threaded[@]}"
    assert_matches stdout '^sum 1$'
}

test_exclusive_and_atomic_additions_repeat_and_lose_nothing() {
    only_on arm64 'load-linked and store-conditional'
    compile arm64/exclusives.c -static
    assert_repeats --seed=1 "$PWD/exclusives" add
    assert_matches first '^exclusive 400000 pair 400000 1200000 atomic 400000$'
    assert_matches first '^failures [1-9]'
    # Valgrind gives this hint by itself on some hosts.
    run_in_new_surroundings 1 --seed=1 --sim-hints=fallback-llsc "$PWD/exclusives" add | diff first -
    profile ./exclusives add
    assert_matches stdout '^exclusive 400000 pair 400000 1200000 atomic 400000$'
}

test_each_way_to_wait_on_arm64_ends_a_turn() {
    only_on arm64 'its instructions'
    compile arm64/exclusives.c -static
    local way
    # These count their rounds, so only the instruction tells. A slice for each turn would be 200 million.
    for way in yield isb wfe; do
        profile --deterministic=yes ./exclusives $way
        assert_between 0 200000 "$(total Ir)" "instructions of $way"
    done
    for way in count_exclusively count_atomically; do
        profile --deterministic=yes ./exclusives $way
        assert_between 1000000 10000000 "$(cat stdout)" "rounds in 20 ms of $way"
    done
}

test_a_thread_that_keeps_taking_a_lock_lets_another_have_it() {
    compile threads/greedy.c -static
    local lock way
    while read -r lock way; do
        profile --deterministic=yes ./greedy "$lock" "$way"
    done <<'END'
mutex idle
mutex busy
mutex asleep
spin idle
spin busy
spin asleep
spin yielding
END
}

# assert_as_native PROGRAM ARGUMENT...: with the plain schedule, and with another and pinned ids.
assert_as_native() {
    compile "threads/$1.c"
    "./$1" "${@:2}" >native
    profile --deterministic=yes --seed=7 --pin-pid=yes "./$1" "${@:2}"
    diff native stdout
    profile --deterministic=yes "./$1" "${@:2}"
    diff native stdout
}

test_each_futex_operation_answers_as_the_kernel_does() {
    assert_as_native futexes
    assert_equal "the process id" "$(unpinned)"
    assert_as_native futexes shared
    [[ $(unpinned) == *"shared memory" ]] || fail "shared memory is not named: $(unpinned)"
}

test_pipes_sockets_and_polls_answer_as_the_kernel_does() {
    assert_as_native transfers
    assert_equal "" "$(unpinned)"
}

test_signals_interrupt_waits_as_in_the_kernel() {
    assert_as_native signals
    [[ $(unpinned) != *signals* ]] || fail "a signal of the program's own is said to come from outside"
}

test_each_system_call_is_counted_once() {
    compile threads/transfers.c -static
    profile --deterministic=yes --collect-systime=yes ./transfers
    assert_equal "1 1" "$(inclusive writev sysCount) $(inclusive sendmsg sysCount)"
}

test_a_deadlock_is_reported_with_each_stack_and_ends_the_run() {
    compile threads/deadlock.c
    expect_status 137 valgrind_tool cgprof --deterministic=yes --cgprof-out-file=profile.out ./deadlock
    assert_matches profile.out '^desc: Warning: deadlock'
    assert_equal "1 lock_both main 2 lock_both lock_backwards 3 read_own_pipe" \
        "$(sed -nE 's/.* Thread ([0-9]) waits.*/\1/p; s/.*: (\w+) \(deadlock.c.*/\1/p' stderr | xargs)"
}

test_a_deadlock_that_a_handler_could_end_is_only_reported() {
    compile threads/deadlock.c
    VALGRIND_LIB=$TOOLS "$VALGRIND" --tool=cgprof --deterministic=yes ./deadlock handled 2>log &
    local pid=$! status=0
    until grep -q read_own_pipe log; do sleep 0.1; done
    kill -TERM $pid
    wait $pid || status=$?
    assert_equal 7 $status
    assert_matches log 'Unless a signal is to come, this is a deadlock'
}

test_waiting_for_a_slow_child_is_no_deadlock() {
    compile threads/slow_child.c -static
    local way pid pids=()
    for way in socket timer epoll; do
        valgrind_tool cgprof --deterministic=yes --cgprof-out-file=$way.%p ./slow_child $way 2>$way.log &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do
        wait "$pid" || fail "$(cat ./*.log)"
    done
}

test_a_slow_reader_of_the_output_moves_no_count() {
    prepare_threaded zstd 1
    valgrind_tool cgprof --deterministic=yes --cgprof-out-file=quick.out "${threaded[@]}" | cat >/dev/null
    valgrind_tool cgprof --deterministic=yes --cgprof-out-file=slow.out "${threaded[@]}" |
        while (($(head -c 65536 | wc -c) > 0)); do sleep 0.05; done
    assert_equal "$(grep ^totals quick.out)" "$(grep ^totals slow.out)"
}
