# tests/run and CI's steps, on tests and commands made for the purpose.
# shellcheck shell=bash

# run_inner STATUS BODY: runs a tree with one test, which has that body.
run_inner() {
    mkdir -p tree/tests/e2e/group
    cp "$SOURCE"/tests/{run,lib.sh} tree/tests
    printf 'test_inner() {\n%s\n}\n' "$2" >tree/tests/e2e/group/file.sh
    TEST_EXCEPT='' expect_status "$1" tree/tests/run "$BUILD" file/inner
}

test_a_process_that_outlives_its_test_is_ended() {
    mkfifo held
    timeout 100 cat held &
    run_inner 0 "
        exec 3>'$PWD/held'
        sleep 200 &
        for ((i = 0; i < 1000000; i++)); do : >\$i; done &
        until [[ -e 100 ]]; do :; done"
    wait $! || fail 'a process still holds the pipe'
    assert_matches stdout '^1 passed, 0 failed, 0 skipped$'
    refute_matches stderr .
}

test_a_failed_test_fails_the_run() {
    run_inner 1 'fail the reason'
    assert_equal $'FAIL file/inner (status 1)\n     | the reason\n0 passed, 1 failed, 0 skipped' "$(<stdout)"
}

# run_steps STATUS SCRIPT
run_steps() {
    expect_status "$1" bash -eu -o pipefail -c ". '$SOURCE/scripts/ci-steps.sh'; $2; sum_up_steps"
}

test_steps_add_up_their_tests() {
    run_steps 0 "step one printf 'ok   a\nskip b\n'; step two echo 'ok   c'"
    assert_equal '2 passed, 0 failed, 1 skipped' "$(tail -n 1 stdout)"
}

test_each_failure_of_a_step_is_counted_and_repeated_at_the_end() {
    run_steps 1 "
        step silent false
        step unnamed sh -c 'echo \"ok   a\"; echo the cause >&2; exit 3'
        step named sh -c 'echo \"FAIL b (status 1)\"; echo \"     | its cause\"; exit 1'
        step later echo 'ok   c'"
    printf '%s\n' 'ok   c' 'FAIL silent (status 1)' 'FAIL unnamed (status 3)' '     | the cause' \
        'FAIL b (status 1)' '     | its cause' '2 passed, 3 failed, 0 skipped' | diff - <(tail -n 7 stdout)
}
