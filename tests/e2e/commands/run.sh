# cgprof run.
# shellcheck shell=bash

test_default_name_and_options() {
    expect_status 0 cgprof run -q --cache-sim=no sh -c 'echo $$'
    assert_equal '' "$(cat stderr)"
    load_profile "cgprof.out.$(cat stdout)"
    assert_equal null "$(total D1mr)"
}

test_output_names() {
    cgprof run -o '100%d %q.out' -- true
    load_profile '100%d %q.out'
    expect_status 0 cgprof run --output=p.%p sh -c 'echo $$'
    load_profile "p.$(cat stdout)"
    TAG=x cgprof run '--cgprof-out-file=%q{TAG}%%' true
    load_profile x%
}

test_callgrinds_name_for_the_output_is_checked_too() {
    expect_status 2 cgprof run --callgrind-out-file=absent/x touch ran
    [[ ! -e ran ]] || fail 'the program ran'
}

test_the_program_keeps_its_arguments_and_descriptors() {
    echo in | cgprof run -o p.out sh -c 'cat; echo "$@" >&3' sh -o --help >out 3>three
    assert_equal 'in -o --help' "$(cat out) $(cat three)"
}

test_status_is_passed_on() {
    expect_status 7 cgprof run -o p.out sh -c 'exit 7'
    expect_status 143 cgprof run -o killed.out sh -c 'kill $$'
    load_profile killed.out
    expect_status 127 cgprof run ./missing
}

test_a_signal_reaches_the_program() {
    # shellcheck disable=SC2016
    expect_status 9 cgprof run -o p.out sh -c 'trap "exit 9" TERM; (kill $PPID); sleep 1; sleep 1'
}

test_a_stale_file_is_no_profile() {
    mkdir folder
    echo stale >folder/p.out
    # The temporary file cannot be renamed into a folder that has moved.
    expect_status 2 cgprof run -o folder/p.out mv folder moved
    assert_matches stderr 'no profile was written to folder/p.out'
    # With this option Valgrind ends well, and runs nothing.
    expect_status 2 cgprof run -o moved/p.out --help-debug true
    assert_matches stderr 'no profile was written'
}

test_an_unwritable_output_is_refused_before_the_run() {
    expect_status 2 cgprof run -o missing/p.out touch ran
    assert_matches stderr 'cannot write missing/p.out'
    [[ ! -e ran ]] || fail 'the program was run'
}

test_feedback_yields_to_other_options() {
    cgprof run --feedback -o plain.out true
    assert_matches plain.out '^positions: instr line$'
    assert_matches plain.out '^jcnd=0/[1-9]'
    assert_matches plain.out '^events: Ir( Dr Dw)?$'
    cgprof run --cache-sim=yes --feedback -o cache.out true
    assert_matches cache.out '^events: .*D1mr'
}
