# The check that a profile gets when it is read.
# shellcheck shell=bash

# own LINE...: writes in.out, as cgprof would, with a total of 1,000.
own() {
    printf '%s\n' 'creator: cgprof-0.1.0' 'events: Ir' 'ob=program' "$@" 'totals: 1000' >in.out
}

# call CALLEE COST, and open_call for one that began before counting did.
call() { printf 'cfn=%s\ncalls=1 1\n1 %s' "$@"; }
open_call() { printf 'cfn=%s\n#:open\ncalls=1 1\n1 %s' "$@"; }

# assert_breach REGEX: of the only warning of in.out.
assert_breach() {
    expect_breach
    load_profile in.out
    jq -r '.warnings[]' profile.json >warnings
    assert_equal 1 "$(wc -l <warnings)" warnings
    assert_matches warnings "^$BREACH.*$1"
}

assert_sound() {
    cgprof annotate --auto=no "${1:-in.out}" >report
    refute_matches report "$BREACH"
}

# chain COST_OF_A COST_OF_B COST_OF_C: main calls a, which calls b and c. 900, 400, 400 is right.
chain() {
    own fn=main '1 100' "$(call a "$1")" fn=a '1 100' "$(call b "$2")" "$(call c "$3")" \
        fn=b '1 400' fn=c '1 400'
}

test_costs_that_do_not_add_up() {
    chain 900 400 400
    assert_sound
    chain 900 300 400
    assert_breach 'b spends at least 400 Ir, but the calls to it have 300\.'
    chain 600 400 400
    assert_breach 'a spends at least 900 Ir, but the calls to it have 600\.'
    chain 2000 400 400
    assert_breach 'do not trust inclusive costs. main has 2,100 Ir, of a total of 1,000\.'
}

test_a_cycle_is_judged_as_a_whole() {
    local cycle=(fn=a '1 100' "$(call b 800)" "$(call c 700)" fn=b '1 100' "$(call a 0)" fn=c '1 700')
    own fn=main '1 100' "$(call a 900)" "${cycle[@]}"
    assert_sound
    own fn=main '1 100' "$(call a 850)" "${cycle[@]}"
    assert_breach 'a spends at least 900 Ir, but the calls to it have 850\.'
}

test_a_dump_is_judged_call_by_call() {
    local rest=(fn=a "$(open_call b 1000)" "$(call c 1000)" fn=c '1 1000')
    own fn=main "$(open_call a 1000)" "${rest[@]}"
    assert_sound
    own fn=main "$(open_call a 200)" "${rest[@]}"
    assert_breach 'a spends at least 1,000 Ir, but the calls to it have 200\.'
}

test_a_lost_stack_is_told_from_a_coroutine() {
    local start=(fn=start '1 10' "$(call main 30)" fn=deep '1 970')
    own "${start[@]}" fn=main '1 20' "$(call deep 20)" 'fn=(coroutine)' "$(open_call deep 950)" \
        "$(open_call main 10)"
    assert_breach 'deep ran for 950 Ir that its callers do not include'
    own "${start[@]}" fn=main '1 20' "$(call deep 10)" 'fn=(coroutine)' "$(open_call deep 960)"
    assert_sound
}

# unnamed CALLER OBJECT: the caller calls unnamed code in that object.
unnamed() {
    own "fn=$1" '1 10' "cob=$2" "$(call 0x3081a0 990)" "ob=$2" fn=0x3081a0 '1 990'
}

test_a_main_in_no_object_is_told_from_stripped_and_generated_code() {
    unnamed '(below main)' '???'
    assert_breach 'main is 0x3081a0, with 990 Ir'
    unnamed '(below main)' stripped
    assert_sound
    unnamed interpret '???'
    assert_sound
}

test_another_writers_call_above_the_total() {
    printf '%s\n' 'events: Ir' fn=main '1 10' "$(call f 5000)" fn=f '1 990' >in.out
    assert_breach 'f has 5,000 Ir, of a total of 1,000'
    printf '%s\n' 'events: Ir' fn=main '1 10' "$(call f 990)" fn=f '1 500' "$(call g 5000)" \
        fn=g '1 490' "$(call f 4000)" >in.out
    assert_sound
}

test_every_report_repeats_the_breach_once() {
    expect_breach
    chain 600 400 400
    local command
    for command in annotate 'annotate --style=callgrind' html flame graph 'diff in.out'; do
        # shellcheck disable=SC2086
        cgprof $command in.out -o report
        assert_matches report "$BREACH"
    done
    sed -i "1a desc: Warning: ${BREACH}as the tool saw" in.out
    assert_breach 'as the tool saw'
}

test_a_merge_checks_each_input() {
    expect_breach
    chain 600 400 400
    mv in.out bad.out
    chain 900 400 400
    expect_status 0 cgprof merge -o all.out -r 1000 in.out bad.out
    assert_equal 1 "$(wc -l <stderr)" warnings
    assert_matches stderr "warning: bad.out: $BREACH.*the calls to it have 600"
    assert_matches all.out "^desc: Warning: $BREACH"
}

test_fixtures_are_sound() {
    local file
    for file in "$SOURCE"/tests/fixtures/*.out; do
        assert_sound "$file"
    done
}

test_weighted_merges_are_sound() {
    compile reports/views.c
    profile ./views
    local weight
    for weight in 0.0003 0.01 0.37 1.5; do
        cgprof merge -r "$weight" profile.out -o in.out
        assert_sound
    done
}
