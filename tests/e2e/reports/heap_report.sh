# The heap in the front end: cgprof_annotate --heap, the exports and cgprof check.
# shellcheck shell=bash

# heap JQ_FILTER: its results on one line.
heap() {
    jq -r "[.heap | $1] | join(\" \")" profile.json
}

# heap_part PID PART THREAD TIMELINE SITE_FIELDS: prints a part in which a.c:7 allocates.
heap_part() {
    printf '%s\n' "pid: $1" "part: $2" "thread: $3" 'events: Ir' '#:format 1' fl=a.c fn=f '#:function 1' '7 10' \
        "#:heap $4" '#:heap-line 1 1 7 a.c' "#:heap-site 1 $3 0 0 $5 0 0 0 0 0 0 0" 'totals: 10'
}

profile_history() {
    compile heap/heap_profile.c -static
    profile --region=main "$@" ./heap_profile
}

test_the_report_of_a_known_history() {
    profile_history
    expect_status 0 cgprof_annotate --heap profile.out
    assert_matches stdout '^At the peak +6,600 bytes in 5 blocks$'
    assert_matches stdout '^ +6,600 \|.*#'
    assert_matches stdout '^up to +8,192 +1 '
    grep -A3 '^heap_profile.c:11 in xmalloc: .*malloc(size)' stdout >line
    assert_matches line '^ +4 +1,600 +400 +1,600 +1,000 +0.0% +[0-9,]+ +\. +[0-9,]+$'
    assert_matches line '^ +1,000 bytes from leak \(heap_profile.c:[0-9]+\) < main \(heap_profile.c:[0-9]+\)$'
    assert_matches line '^ +600 bytes from peak \(heap_profile.c:[0-9]+\) < main '
    refute_matches stdout '.{101}'
    local key first
    while read -r key first; do
        expect_status 0 cgprof_annotate --heap --sort="$key" --heap-lines=1 profile.out
        assert_equal "$first" "$(sed -nE 's/^heap_profile.c:[0-9]+ in ([a-z_]+).*/\1/p' stdout)" "by $key"
    done <<<$'peak peak\nexit xmalloc\nblocks inlined_xmalloc\ntemporary inlined_xmalloc\ngrowth grow'
    expect_status 2 cgprof_annotate --heap --sort=Ir profile.out
    assert_matches stderr 'sorts by blocks, bytes'
}

test_filters_choose_blocks() {
    profile_history
    load_profile --focus=peak profile.out
    assert_equal '4 5600 0' "$(heap '.totals | .blocks, .peak_bytes, .exit_bytes')"
    load_profile --ignore=peak profile.out
    assert_equal 1000 "$(heap .totals.peak_bytes)"
    load_profile --thread=2 profile.out
    assert_equal 0 "$(heap .totals.blocks)"
    load_profile "$SOURCE/tests/fixtures/format-1.out"
    assert_equal '2 124 100 1' "$(heap '.totals | .blocks, .bytes, .exit_bytes, .temporary')"
    load_profile --region=load "$SOURCE/tests/fixtures/format-1.out"
    assert_equal 0 "$(heap .totals.blocks)"
}

test_parts_threads_and_processes_combine() {
    heap_part 5 1 1 '3 4 100 900' '9 900 9 900 8 800' >first
    heap_part 5 2 1 '0 4 800 50' '1 10 7 700 1 20' >second-1
    heap_part 5 2 2 '0 4 800 50' '1 30 1 100 1 30' >second-2
    local figures='.processes, (.totals | .bytes, .peak_bytes, .exit_bytes)'
    load_profile second-2 first second-1
    assert_equal '1 940 900 50' "$(heap "$figures")"
    assert_equal '3 100 900 800 50' "$(heap '.timeline | .peak_time, .bytes[]')"
    load_profile second-1 second-2
    assert_equal '1 40 800 50' "$(heap "$figures")"
    load_profile --part=1 first second-1
    assert_equal '1 900 900 800' "$(heap "$figures")"
    load_profile first first
    assert_equal '2 1800 1800 1600' "$(heap "$figures")" 'two runs with one pid'
    heap_part 6 1 1 '0 1 5' '1 5 1 5 1 5' >other
    expect_status 0 cgprof_annotate --heap first second-1 other
    assert_matches stdout '^At the peak +905 bytes'
    assert_matches stdout 'sum of the peaks of 2 processes'
    cgprof export --to=callgrind -o exported first second-1 second-2 other
    load_profile exported
    assert_equal '1 945 905 55' "$(heap "$figures")"
    assert_matches exported '^desc: Warning: .*sum of the peaks'
}

test_the_callgrind_export_keeps_the_heap() {
    profile_history
    local filter
    # shellcheck disable=SC2016 # jq's variables
    local rows='.heap | .paths as $all | def chain: if . then $all[.] | .name + " " + (.parent | chain) else "" end;
        .totals, .timeline, .lines, (.contexts | map(.path |= chain) | sort)'
    for filter in --part=1 --contexts --focus=peak; do
        cgprof export --to=callgrind "$filter" -o exported profile.out
        cgprof export --contexts "$filter" profile.out | jq "$rows" >before
        cgprof export --contexts exported | jq "$rows" >after
        assert_matches after '"xmalloc peak main'
        diff before after
    done
}

test_a_profile_without_heap_data() {
    profile_history --heap=no
    expect_status 2 cgprof_annotate --heap profile.out
    assert_matches stderr 'no heap data.*--heap=yes'
    assert_equal null "$(jq .heap profile.json)"
}

test_a_heap_that_stayed_empty() {
    compile heap/heap_profile.c -static
    profile --region=absent ./heap_profile
    assert_equal '0 0' "$(heap '.totals.blocks, .timeline.peak_time')"
    expect_status 0 cgprof_annotate --heap profile.out
    assert_matches stdout '^Allocated +0 bytes in 0 blocks$'
}

test_malformed_heap_records_are_refused() {
    local edit message
    while IFS='|' read -r edit message; do
        heap_part 5 1 1 '0 4 8' '1 8 1 8 1 8' | sed "$edit" >in.out
        expect_status 2 cgprof_annotate --heap in.out
        assert_matches stderr "in.out:$message"
    done <<'CASES'
s/heap 0 4 8/heap 0 0 8/|10: the step
s/heap 0 4 8/heap 0 4/|10: the heap record needs at least 2
s/heap 0 4 8/heap 0 4 -8/|10: expected a count
10p|11: the part has a second heap record
10d|11: a heap site comes before
11p|12: heap line 1 is defined twice
s/heap-line 1 1/heap-line 1 2/|11: function 2 is not defined
s/heap-site 1 1 0 0/heap-site 2 1 0 0/|12: heap line 2 is not defined
s/heap-site 1 1 0 0/heap-site 1 1 0 3/|12: context 3 is not defined
12s/ 0$//|12: the heap record needs at least 13
CASES
}

test_check_limits_the_peak() {
    compile heap/heap_profile.c -static
    local check=(cgprof check --baseline=base --region=main --limit=PeakBytes=0%)
    expect_status 0 "${check[@]}" --update -- ./heap_profile
    assert_matches base '^total PeakBytes 6600$'
    expect_status 0 "${check[@]}" -- ./heap_profile
    sed 's/calloc(1, 5000)/calloc(1, 5001)/' "$PROGRAMS/heap/heap_profile.c" >larger.c
    gcc -g -O1 -fno-builtin -static -I"$PROGRAMS" -o heap_profile larger.c
    expect_status 3 "${check[@]}" -- ./heap_profile
    assert_matches stdout 'PeakBytes: 6,600 -> 6,601'
    assert_matches stdout '\+1 +5,000 +5,001 +peak$'
    assert_matches stdout 'At the peak: 5,001 bytes from larger.c:38 in peak'
    expect_status 2 cgprof check --limit=PeakBytes:main=1 -- ./heap_profile
    assert_matches stderr 'takes no function'
}
