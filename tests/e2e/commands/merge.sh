# cgprof merge, against sums that every_count.awk makes from the raw files.
# shellcheck shell=bash

counts() {
    awk -f "$SOURCE/tests/e2e/commands/every_count.awk" "$@" | LC_ALL=C sort
}

# Writes a.out and b.out, of one build. b.out has a region and paths that a.out lacks.
train() {
    compile reports/training.c -static
    cgprof run -q -o a.out --dump-instr=yes --collect-jumps=yes "$@" ./training
    cgprof run -q -o b.out --dump-instr=yes --collect-jumps=yes "$@" ./training x y
}

# tiny FILE COUNT [EVENTS] [BUILD_ID]
tiny() {
    printf '%s\n' '# callgrind format' 'version: 1' 'creator: cgprof-0.1.0' "cmd: ./p $1" \
        'positions: instr line' "events: ${3:-Ir}" '#:format 1' "#:object ${4:-aa} /p" \
        'ob=(1) /p' 'fl=(1) p.c' 'fn=(1) main' "0x10 1 $2" "totals: $2" >"$1"
}

merged_total() {
    cgprof merge -o merged.out "$@"
    stock_totals merged.out Ir
}

test_whole_weights_are_exact_in_every_count_and_any_order() {
    train
    expect_status 0 cgprof merge -o ab.out -r 100 a.out b.out
    assert_equal '' "$(<stderr)"
    counts weight=100 a.out weight=1 b.out >expected
    local kind
    for kind in '^self ' '^calls ' '^inclusive ' '^jump ' '^jcnd ' '^executed ' '^context ' \
        '^heap .*churn' '^self .* /extra ' '^self .* step '; do
        assert_matches expected "$kind"
    done
    counts weight=1 ab.out | diff expected -
    assert_consistent ab.out
    assert_equal "$(grep '^#:object' a.out)" "$(grep '^#:object' ab.out)"
    cgprof merge -r 1 b.out --weight=100 a.out | cmp ab.out -

    # Under other names the files are read the other way round.
    mv a.out z.out
    cgprof merge b.out -r100 z.out | counts weight=1 - | diff expected -
}

test_decimal_weights_are_rounded_once_and_stay_consistent() {
    train
    cgprof merge -r 0.1 a.out -r 0.7 a.out -r 0.2 a.out | counts weight=1 - >parts
    counts weight=1 a.out | diff - parts

    cgprof merge -o ab.out -r 0.31 a.out -r 0.07 b.out
    cgprof merge -r 0.07 b.out -r 0.31 a.out | cmp ab.out -
    assert_consistent ab.out
    expect_status 0 cgprof annotate ab.out
    refute_matches stderr 'add up'
    assert_equal $(((31 * $(stock_totals a.out Ir) + 7 * $(stock_totals b.out Ir) + 50) / 100)) \
        "$(stock_totals ab.out Ir)"
    counts weight=0.31 a.out weight=0.07 b.out weight=-1 ab.out >errors
    assert_matches errors '^heap '
    awk -F '\t' '$1 !~ /^inclusive/ && ($2 >= 1 || $2 <= -1)' errors >large
    refute_matches large .
}

test_separate_threads_stay_separate() {
    train --separate-threads=yes --combine-dumps=yes
    cgprof merge -o ab.out -r 3 a.out b.out
    assert_matches ab.out '^thread: 1$'
    counts weight=3 a.out weight=1 b.out | diff - <(counts weight=1 ab.out)
}

test_counts_beyond_a_double_are_exact() {
    tiny a 4000000000000000001
    tiny b 3
    assert_equal 8000000000000000005 "$(merged_total -r 2 a b)"
    assert_equal 2000000000000000002 "$(merged_total -r 0.5 a -r .5 b)"
    assert_equal 4 "$(merged_total -r 0.000000000000000001 a)"
}

test_normalize() {
    tiny small 30
    tiny large 1000
    tiny empty 0
    expect_status 0 cgprof merge -o merged.out --normalize -v -r 2 small large empty
    assert_equal 3000 "$(stock_totals merged.out Ir)"
    assert_matches stderr '^cgprof: factor 66.666666666666666667 for small$'
    assert_matches stderr '^cgprof: factor 1 for large$'
    expect_status 2 cgprof merge --normalize small - <large
    assert_matches stderr 'twice'
}

test_namesakes_keep_numbers_of_their_own() {
    tiny a 5
    sed 's/p\.c$/other.c/' a >b
    cgprof merge -o merged.out a b
    assert_equal 2 "$(grep -c '^fn=.* main$' merged.out)"
    assert_consistent merged.out
}

test_events_match_by_name() {
    tiny a '10 1' 'Ir Dr'
    tiny b '2 20' 'Dr Ir'
    cgprof merge -o merged.out a b
    assert_equal '30 3' "$(stock_totals merged.out Ir Dr)"
}

test_lists_folders_and_an_output_that_is_an_input() {
    mkdir runs
    local i
    for ((i = 1; i <= 2000; i++)); do
        tiny "runs/run $i" "$i"
    done
    echo notes >runs/notes
    ulimit -n 32
    assert_equal 4002000 "$(merged_total -r 2 runs)"
    assert_between 1 40 "$(wc -l <merged.out)" 'lines, which must not grow with the files'
    printf '\xef\xbb\xbfruns/run 5\r\n\r\nruns/run 7\r\n' >list
    assert_equal 121 "$(merged_total -r 10 @list 'runs/run 1')"
    assert_equal 133 "$(merged_total merged.out @- <list)"
    assert_equal 2001000 "$(CGPROF_DIR=runs merged_total 2>stderr)"
    assert_matches stderr 'reading all 2000 in runs'
    expect_status 2 cgprof merge -o 'runs/run 1' runs
    assert_matches stderr 'among the folder'
}

# refused REGEX ARGUMENTS...
refused() {
    echo earlier >kept
    expect_status 2 cgprof merge -o kept "${@:2}"
    assert_matches stderr "$1"
    assert_equal earlier "$(<kept)"
    assert_equal '' "$(find . -name '.cgprof-*')"
}

test_refusals_name_the_files() {
    tiny a 5
    tiny more '5 1' 'Ir Dr'
    tiny rebuilt 7 Ir bb
    tiny huge 5000000000000000000
    sed 's/instr //; s/^0x10 //' a >lines
    head -n -1 a >cut.out
    : >list
    refused 'more has Dr, and a does not' a more
    refused 'more has Dr, and rebuilt does not' more rebuilt
    refused 'a and rebuilt are of different builds of /p' rebuilt a
    refused 'a has addresses, and lines has none' lines a
    refused 'huge: .*64 bits' huge huge
    refused 'huge: with the factor 999999999999999999, .*64 bits' -r 999999999999999999 huge
    refused 'cut.out:.*cut off' a cut.out
    refused 'missing' a missing
    refused 'list lists no profile' @list
    refused 'no profile follows' a -r 2
    refused 'two weights' -r 2 -r 3 a
    refused 'name the profiles'
    refused 'more than 18 digits' -r 0.0000000000000000001 a
    local weight
    for weight in 0 0.0 -1 . '' 1e3 1,5 nan; do
        refused 'not a number above 0' -r "$weight" a
    done
    assert_equal 17 "$(merged_total --no-addresses a rebuilt lines)"
}
