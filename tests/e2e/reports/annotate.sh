# The text report.
# shellcheck shell=bash

# annotate OPTION...: reports on the fixture, into the file stdout.
annotate() {
    expect_status 0 cgprof_annotate "$SOURCE/tests/fixtures/shop.out" "$@"
}

listed_functions() {
    sed -En 's/^ .*  ([a-z]+)  \([a-z.]+\)$/\1/p' stdout | paste -sd ' '
}

test_default_report() {
    annotate
    assert_matches stdout '^Warning: the shelves are empty'
    assert_matches stdout '^ 10,000  Ir '
    assert_matches stdout '^ +321  L1miss '
    assert_matches stdout 'Inclusive Ir +Self Ir +L1miss +LLmiss +Allocs +Calls +Function'
    assert_matches stdout '7,000 +70.0% +2,000 +20.0% +\. +\. +1,200 +1,200  grow'
    assert_matches stdout 'compile with -g'
    assert_matches stdout '^  /build/src/shop.c$'
    assert_equal "$(cat stdout)" "$(cgprof annotate "$SOURCE/tests/fixtures/shop.out")"
}

test_sorting_and_thresholds() {
    annotate
    assert_equal 'malloc walk grow' "$(listed_functions)"
    annotate --threshold=50
    assert_equal malloc "$(listed_functions)"
    annotate --threshold=100
    assert_equal 'malloc walk grow main visit' "$(listed_functions)"
    annotate --inclusive=yes --threshold=80
    assert_equal 'main grow malloc walk' "$(listed_functions)"
    annotate --sort=Allocs:90,Ir:60
    assert_equal 'grow malloc' "$(listed_functions)"
}

test_show() {
    annotate --show=D1mw,Ir
    assert_matches stdout 'Self D1mw +Ir +Calls'
    expect_status 2 cgprof_annotate --show=Cycles "$SOURCE/tests/fixtures/shop.out"
    assert_matches stderr "no event 'Cycles'. It has: Ir I1mr .* LLmiss"
}

test_totals_say_what_an_event_counts() {
    printf 'events: Bcm Other\nfn=f\n1 2 3\n' >in.out
    expect_status 0 cgprof_annotate in.out
    assert_matches stdout '^ 2  Bcm    conditional branches mispredicted$'
    assert_matches stdout '^ 3  Other$'
}

test_source_with_calls() {
    annotate -I "$SOURCE/tests/fixtures" --context=1
    assert_matches stdout '1,500 +15.0% +\. +\. +1,200 +4 {10}return malloc'
    assert_matches stdout '5,000 +50.0% +321 +6 +\. +=> malloc \(1,200 calls\)'
    assert_matches stdout ' 5  }$'
    refute_matches stdout 'far from any cost'
    annotate -I "$SOURCE/tests/fixtures"
    assert_matches stdout 'far from any cost'
    annotate -I "$SOURCE/tests/fixtures" --auto=no
    refute_matches stdout Source
}

test_costs_past_the_end_of_the_source_are_shown() {
    echo 'one line' >shop.c
    annotate --include=.
    assert_matches stdout '1,500 .* 4  \(past the end of the file'
}

test_names_are_whole_and_inert() {
    printf 'events: Ir\nfn=\e[2J%0500d\n1 1\n' 7 >in.out
    expect_status 0 cgprof_annotate in.out
    assert_matches stdout '\\x1b\[2J0{499}7$'
}

test_swap_shows_the_allocating_line() {
    gcc -g -Og -fno-builtin -o swap "$SOURCE/examples/swap.c"
    expect_status 0 cgprof run -o swap.out ./swap
    expect_status 0 cgprof_annotate swap.out
    assert_matches stdout '1,000,405 +[0-9]+ +char \*spare = malloc'
    assert_matches stdout '=> free \(1,000,405 calls\)'
}
