# Inclusive costs where they cannot simply be added up, or are not there at all.
# shellcheck shell=bash

WITHOUT_CALLS=$SOURCE/tests/fixtures/without_calls.out
MISPLACED=$SOURCE/tests/fixtures/misplaced_callee.out
ABOVE_ALL='[0-9]{3}\.[1-9]|(1[0-9][1-9]|1[1-9][0-9]|[2-9][0-9]{2})\.[0-9]+%'

test_no_group_is_above_the_total() {
    cgprof annotate --by=file "$MISPLACED" >files
    assert_matches files '^ *~100 100.0% +10 +10.0%  a.c$'
    assert_matches files '^ +90 +90.0% +90 +90.0%  b.c$'
    cgprof annotate --by=object "$MISPLACED" >objects
    assert_matches objects '^ *~100 100.0% +10 +10.0%  a.so$'
    cgprof annotate --fold=a.so --tree=both --auto=no "$MISPLACED" >folded
    assert_matches folded '^ *~100 100.0% +10 +10.0% .* \[a.so\]'
    refute_matches folded "$ABOVE_ALL"
}

# a calls b calls a calls c, and the dump lacks the call back to a, which has no count and no cost.
test_a_file_that_a_dump_reenters_costs_no_more_than_its_function() {
    printf '%s\n' 'creator: cgprof-0.1.0' 'events: Ir' 'fl=main.c' 'fn=main' '1 900' \
        'cfi=a.c' 'cfn=a' '#:open' 'calls=1 1' '1 100' \
        'fl=a.c' 'fn=a' 'cfi=b.c' 'cfn=b' '#:open' 'calls=1 1' '1 100' \
        'cfi=c.c' 'cfn=c' 'calls=1 1' '1 100' 'fl=c.c' 'fn=c' '1 100' 'totals: 1000' >dump.out
    cgprof annotate --by=file dump.out >files
    assert_matches files '^ *~100 +10.0% +\. +a.c$'
    refute_matches files Warning
}

test_a_profile_without_calls_shows_no_inclusive_cost() {
    local view
    for view in --auto=no --by=file --by=object --by=part --inclusive=yes --top-down --hot-path \
        --tree=both --callees=f --focus=f --short-names; do
        expect_status 0 cgprof annotate "$view" "$WITHOUT_CALLS"
        assert_matches stdout '^ +Self Ir '
        refute_matches stdout '[Ii]nclusive|~'
    done
    expect_status 0 cgprof annotate --inclusive=yes --auto=no "$WITHOUT_CALLS"
    assert_matches stdout '^ +70 +70.0% +\.  f '
    assert_matches stderr 'records no calls'
    expect_status 0 cgprof annotate --inclusive=yes --style=callgrind "$WITHOUT_CALLS"
    assert_matches stderr 'records no calls'
    cgprof graph "$WITHOUT_CALLS" -o graph.dot
    assert_matches graph.dot 'label="f\\nself '
}

test_exports_of_a_profile_without_calls_keep_their_fields() {
    load_profile "$WITHOUT_CALLS"
    assert_equal '70 true' "$(inclusive f) $(function_field f .estimated)"
    cgprof export --to=csv "$WITHOUT_CALLS" >table.csv
    assert_matches table.csv '^"f",.*,true,70,70$'
}

test_a_sum_with_and_without_calls_is_marked() {
    printf '%s\n' 'events: Ir' fl=a.c fn=f '1 10' cfn=g 'calls=1 5' '1 90' fn=g '5 90' >calls.out
    cgprof merge -o merged.out calls.out "$WITHOUT_CALLS"
    cgprof merge -o reversed.out "$WITHOUT_CALLS" calls.out
    cgprof export --to=callgrind -o exported.out "$WITHOUT_CALLS" calls.out
    cp "$WITHOUT_CALLS" none.out
    local files
    for files in 'calls.out none.out' 'none.out calls.out' merged.out reversed.out exported.out; do
        # shellcheck disable=SC2086
        cgprof annotate --auto=no $files >report
        assert_matches report '^Warning: only some of the profiles record calls'
        assert_matches report '~170 .* f '
    done
    assert_matches <(cgprof annotate --by=file merged.out) '~200 .* a.c$'
    cgprof annotate --auto=no calls.out calls.out >report
    refute_matches report 'Warning|~'
}

test_a_run_that_made_no_call_keeps_its_inclusive_column() {
    compile loop.s
    profile ./loop
    cgprof annotate --auto=no profile.out >report
    assert_matches report 'Inclusive Ir'
}

build_namesakes() {
    gcc -g -O1 -DINNER -I"$PROGRAMS" -c -o inner.o "$PROGRAMS/calls/namesakes.c"
    compile calls/namesakes.c inner.o "$@"
}

# baseline_inclusive FUNCTION
baseline_inclusive() {
    sed -nE "s|^fn [0-9,]+/([0-9]+)[0-9,]* $1\$|\\1|p" "$BASELINE"
}

test_nested_namesakes_count_once() {
    build_namesakes
    profile ./namesakes
    local outer total
    outer=$(jq '[.functions[] | select(.name | test("^helper")) | .inclusive.Ir] | max' profile.json)
    expect_status 0 cgprof check --update ./namesakes
    assert_equal "$outer" "$(baseline_inclusive helper)"
    total=$(sed -n 's/^total Ir //p' "$BASELINE")
    assert_between "$(baseline_inclusive main)" "$total" "$(baseline_inclusive '\(below main\)')"
}

# 4 million under the outer helper, and 2 in the inner one's second call. The calls alone allow 7.
test_the_gate_takes_the_overlap_of_namesakes_from_the_tree() {
    build_namesakes -DTWO_PATHS
    expect_status 0 cgprof check --update ./namesakes
    assert_near 6000000 "$(baseline_inclusive helper)" 100
}

test_namesakes_of_two_objects_count_once_in_the_callgrind_style() {
    printf '%s\n' 'events: Ir' 'ob=a' 'fn=main' '1 50' 'cfn=f' 'calls=1 1' '1 50' \
        'fn=f' '1 5' 'cfn=g' 'calls=1 1' '1 45' 'fn=g' '1 5' 'cob=b' 'cfn=f' 'calls=1 1' '1 40' \
        'ob=b' 'fn=f' '1 40' >in.out
    cgprof annotate --style=callgrind --inclusive=yes --threshold=100 in.out >report
    assert_matches report '^ *50 \(50.00%\) +\?\?\?:f '
}

# g runs under f of object a, where it calls f of object b, and also by itself.
test_the_tree_tells_how_far_namesakes_overlap() {
    printf '%s\n' 'creator: cgprof-0.1.0' 'events: Ir' '#:format 1' 'ob=a' \
        'fn=main' '#:function 1' '1 20' 'cfn=f' 'calls=1 1' '1 30' 'cfn=g' 'calls=1 1' '1 50' \
        'fn=f' '#:function 2' '1 5' 'cfn=g' 'calls=1 1' '1 25' \
        'fn=g' '#:function 3' '1 55' 'cob=b' 'cfn=f' 'calls=1 1' '1 20' \
        'ob=b' 'fn=f' '#:function 4' '1 20' '#:thread 1 t' '#:tree 1 0' '#:context 1 1 20' \
        '#:context 2 2 5' '#:context 3 3 5' '#:context 4 4 20' '#:context 2 3 50' 'totals: 100' >in.out
    cgprof annotate --style=callgrind --inclusive=yes --threshold=100 in.out >report
    assert_matches report '^ *30 \(30.00%\) +\?\?\?:f '
}

test_a_baseline_row_above_the_total_hides_no_regression() {
    build_namesakes
    expect_status 0 cgprof check --update --region=main ./namesakes
    local total
    total=$(sed -n 's/^total Ir //p' "$BASELINE")
    sed -i -E "s|^fn .* \\(below main\\)\$|fn 0/$((2 * total)) (below main)|" "$BASELINE"
    expect_status 0 cgprof check --region=main '--limit=Ir:(below main)=0%' ./namesakes
    assert_matches stdout 'Ir in \(below main\): .* unchanged'
}
