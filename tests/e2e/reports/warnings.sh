# A profile's warnings reach the user from every output.
# shellcheck shell=bash

MISSING='allocations are missing: as the test says'

# Writes sound.out, and warned.out with the same figures.
profile_twice() {
    compile heap/heap_profile.c
    expect_status 0 cgprof run -q --feedback --heap=yes -o sound.out ./heap_profile
    sed "/^positions:/i desc: Warning: $MISSING" sound.out >warned.out
}

test_outputs_for_programs_warn_on_stderr() {
    profile_twice
    local command
    for command in 'export --to='{json,csv,callgrind,cachegrind,folded,pprof,speedscope} \
        'export --binary=heap_profile --to='{llvm-sample,bolt,afdo,symbol-order} \
        'coverage --to='{text,json,lcov} 'diff --format=json sound.out' merge; do
        # shellcheck disable=SC2086
        expect_status 0 cgprof $command warned.out -o output
        assert_equal 1 "$(grep -c "^cgprof: warning: .*$MISSING" stderr)" "warnings of $command"
    done
}

test_reports_of_the_heap_show_the_warning() {
    profile_twice
    local command
    for command in 'annotate --heap' 'diff --show=Allocs sound.out' html \
        'diff --sort=AllocBytes --format=markdown sound.out' {flame,graph}' --event=Allocs'; do
        # shellcheck disable=SC2086
        expect_status 0 cgprof $command warned.out
        assert_matches stdout "$MISSING"
        refute_matches stderr "$MISSING"
    done
}

test_comparisons_show_the_warnings_of_both_sides() {
    profile_twice
    local command
    for command in html flame graph; do
        assert_matches <(cgprof $command --base=warned.out sound.out) "in the base, $MISSING"
        cgprof $command --base=sound.out warned.out >output
        assert_matches output "$MISSING"
        refute_matches output "in the base, $MISSING"
    done
}

test_a_run_that_never_ended_says_so_in_what_is_made_of_it() {
    head -n -1 "$SOURCE/tests/fixtures/without_calls.out" >cut.out
    local command
    for command in 'export --to='{json,callgrind,cachegrind} 'export --to=callgrind --focus=f' merge \
        annotate html flame graph 'diff cut.out'; do
        # shellcheck disable=SC2086
        cgprof $command cut.out -o output
        assert_matches output 'the run never ended: cut.out'
    done
}
