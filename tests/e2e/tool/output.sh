# The tool's file and log, and what the program sees of the tool.
# shellcheck shell=bash

test_default_name_events_and_summary() {
    expect_status 0 valgrind_tool cgprof true
    local file=(cgprof.out.*)
    assert_matches "${file[0]}" "^pid: ${file[0]##*.}$"
    assert_matches "${file[0]}" \
        '^events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Allocs AllocBytes Frees FreeBytes$'
    assert_matches stderr "Profile: +$PWD/${file[0]}$"
    assert_equal "$(stock_totals "${file[0]}" Ir)" "$(sed -n 's/.*Instructions: *//p' stderr | tr -d ,)"
}

test_stock_annotator_reads_it_without_a_warning() {
    compile heap/operators.cpp -std=c++17 -O2
    local options
    for options in "" "--dump-instr=yes --collect-jumps=yes" "--compress-strings=no --region=main"; do
        # shellcheck disable=SC2086
        profile $options ./operators
        # Without its totals it has to add up the lines.
        grep -vE '^(summary|totals):' profile.out >bare.out
        expect_status 0 callgrind_annotate --auto=no --show-percs=no bare.out
        assert_equal "$(sed -n 's/^totals: //p' profile.out)" \
            "$(sed -n 's/ *PROGRAM TOTALS.*//p' stdout | tr -d , | tr . 0 | xargs)"
        expect_status 0 callgrind_annotate --auto=no --inclusive=yes --tree=both profile.out
        refute_matches stderr .
    done
}

test_a_crash_is_counted_to_the_instruction() {
    compile crash.s
    local cache_sim
    for cache_sim in no yes; do
        expect_status 139 valgrind_tool cgprof --cache-sim=$cache_sim --cgprof-out-file=profile.out ./crash
        load_profile profile.out
        assert_equal 203 "$(total Ir)"
        assert_consistent
    done
    assert_equal 1 "$(total Dw)"
}

test_a_killed_program_leaves_its_profile() {
    # shellcheck disable=SC2016
    expect_status 143 valgrind_tool cgprof --cgprof-out-file=profile.out sh -c 'kill $$'
    assert_consistent
}

test_output_status_and_descriptors_are_the_programs() {
    # shellcheck disable=SC2016
    local script='echo out; echo err >&2; for fd in 3 4 5; do [ -e /proc/$$/fd/$fd ] && echo $fd; done; exit 7'
    expect_status 7 sh -c "$script"
    cat stdout stderr >native
    expect_status 7 valgrind_tool cgprof -q sh -c "$script"
    cat stdout stderr | diff native -
}

test_an_unwritable_file_is_reported_and_the_status_kept() {
    expect_status 5 valgrind_tool cgprof -q --cgprof-out-file=missing/profile.out sh -c 'exit 5'
    assert_matches stderr 'cannot write the profile .*missing/profile.out: No such file'
    expect_status 0 valgrind_tool cgprof -q --cgprof-out-file=/dev/full true
    assert_matches stderr 'cannot write the profile /dev/full: No space left'
}

test_links_and_pipes_are_written_through() {
    ln -s target.out link.out
    expect_status 0 valgrind_tool cgprof --cgprof-out-file=link.out true
    [[ -L link.out ]] || fail "the link was replaced"
    assert_consistent target.out
    valgrind_tool cgprof -q --cgprof-out-file=/dev/stdout true | cat >piped.out
    assert_consistent piped.out
}

test_a_line_break_in_an_argument_stays_on_its_line() {
    profile true $'one\ntotals: 1'
    assert_matches profile.out '^cmd: true one\\ntotals: 1$'
}
