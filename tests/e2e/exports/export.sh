# cgprof export, and the output handling that all reports share.
# shellcheck shell=bash

SHOP=$SOURCE/tests/fixtures/shop.out

test_json_fields() {
    cgprof export "$SHOP" --to=json >profile.json
    assert_equal '[1,"Ir",1200,["./shop"],["the shelves are empty"]]' \
        "$(jq -c '[.version, .events[0], .totals.Allocs, .commands, .warnings]' profile.json)"
    assert_equal '/opt/shop /build/src/shop.c' "$(function_field grow '"\(.object) \(.file)"')"
    assert_equal 'malloc 1200 5000' "$(function_field grow '.callees[] | "\(.name) \(.calls) \(.inclusive.Ir)"')"
}

test_json_is_valid_whatever_a_name_holds() {
    printf 'events: Ir\nfn=a"b\\c\td\xc3\xa9\xff\xed\xa0\x80\n1 1\n' >in.out
    load_profile in.out
    iconv -f UTF-8 -t UTF-16 profile.json >/dev/null
    assert_equal $'a"b\\c\tdé\\xff\\xed\\xa0\\x80' "$(jq -r '.functions[0].name' profile.json)"
}

test_a_failure_keeps_the_old_output() {
    mkdir out
    echo old >out/report
    expect_status 2 cgprof_annotate --show=Nothing -o out/report "$SHOP"
    (trap '' XFSZ && ulimit -f 1 && expect_status 2 cgprof export -o out/report "$SHOP")
    assert_equal 'old report' "$(cat out/report) $(ls -A out)"
}

test_failed_writes_fail() {
    expect_status 2 cgprof export -o /dev/full "$SHOP"
    assert_matches stderr 'cannot write /dev/full: No space'
    expect_status 2 cgprof export -o missing/out.json "$SHOP"
    assert_matches stderr 'cannot write missing/out.json'
    if cgprof export "$SHOP" >/dev/full; then fail 'a full standard output went unnoticed'; fi
}

test_output_goes_through_links_and_pipes() {
    touch target
    ln -s target link
    cgprof export -o link "$SHOP"
    assert_equal 10000 "$(jq .totals.Ir target)"
    assert_equal 10000 "$(cgprof export -o /dev/stdout "$SHOP" | jq .totals.Ir)"
}

test_the_output_never_replaces_the_profile() {
    cp "$SHOP" in.out
    expect_status 2 cgprof export in.out -o ./in.out
    cmp "$SHOP" in.out
}

test_help_version_and_bad_usage() {
    local command
    for command in run annotate graph export; do
        expect_status 0 cgprof "$command" --help
        assert_matches stdout '^Examples:'
        expect_status 2 cgprof "$command"
    done
    expect_status 0 cgprof --version
    assert_matches stdout '^cgprof [0-9]'
    expect_status 2 cgprof frobnicate
    expect_status 2 cgprof export --to=xml "$SHOP"
    expect_status 2 cgprof export --frobnicate "$SHOP"
    assert_matches stderr 'unknown option --frobnicate'
}

DISPATCH=$SOURCE/tests/fixtures/dispatch.out

folded_sum() {
    cgprof export --to=folded "$@" | awk '{ sum += $NF } END { printf "%.0f\n", sum }'
}

test_folded_stacks_are_the_paths_that_ran() {
    assert_equal 'main 20,main;b 40,main;b;run 50,main;b;run;dear 700,main;a 40,main;a;run 50,main;a;run;cheap 100' \
        "$(cgprof export --to=folded "$DISPATCH" | paste -sd ,)"
    assert_equal 'main;a;run;cheap 3' "$(cgprof export --to=folded --event=Allocs "$DISPATCH")"
    printf 'events: Ir\nfn=f<[u8; 4]>\033\n1 5\n' >in.out
    expect_status 0 cgprof export --to=folded in.out
    assert_equal 'f<[u8: 4]>\x1b 5' "$(cat stdout)"
    assert_matches stderr 'estimated'
}

# Dense graphs with cycles and inconsistent call costs, which have far too many paths to list.
test_estimated_stacks_add_up_to_the_total() {
    local seed
    for seed in 1 2 3; do
        awk -v seed=$seed 'BEGIN {
            srand(seed)
            print "events: Ir Dr"
            for (f = 0; f < 60; f++) {
                printf "fn=f%d\n1 %d %d\n", f, rand() * 1e6, rand() * 3
                for (c = 0; c < 6; c++)
                    printf "cfn=f%d\ncalls=1 1\n1 %d\n", rand() * 60, rand() * 1e6
            }
        }' >in.out
        load_profile in.out
        assert_equal "$(total Ir) $(total Dr)" "$(folded_sum in.out) $(folded_sum in.out --event=Dr)"
    done
}

# The JSON of a profile, apart from the order in which its rows were read.
figures() {
    cgprof export --contexts "$@" | jq -S 'walk(if type == "array" then sort else . end)'
}

test_callgrind_reads_back_the_same() {
    local profile option
    for profile in "$SHOP" "$DISPATCH" "$SOURCE"/tests/fixtures/format-{1,2}.out; do
        cgprof export --to=callgrind "$profile" -o copy.out
        for option in --to=json --inlines; do
            figures "$profile" $option >expected
            figures copy.out $option | diff expected -
        done
    done
}

test_callgrind_keeps_addresses_and_follows_filters() {
    printf '%s\n' 'positions: instr line' 'events: Ir' 'fn=f' '0x10 3 5' '+4 * 6' >in.out
    assert_equal '0x10 3 5,0x14 3 6' "$(cgprof export --to=callgrind in.out | grep ^0x | paste -sd ,)"
    cgprof export --to=callgrind --focus=a "$DISPATCH" -o a.out
    load_profile a.out
    assert_equal '190 150' "$(total Ir) $(inclusive run)"
    assert_equal 190 "$(folded_sum a.out)"
}

test_a_filtered_export_keeps_the_cost_of_a_start_that_is_entered_again() {
    printf '%s\n' 'creator: cgprof-0.1.0' 'events: Ir' '#:format 1' \
        'fn=(thread)' 'cfn=start' 'calls=1 0' '0 100' \
        'fn=start' '#:function 1' 'cfn=libc' 'calls=1 0' '0 100' 'cfn=main' 'calls=1 0' '0 100' \
        'fn=libc' '#:function 2' 'cfn=start' 'calls=1 0' '0 0' 'fn=main' '#:function 3' '0 100' \
        '#:tree 1 0' '#:context 1 1 0' '#:context 2 2 0' '#:context 3 1 0' '#:context 4 3 100' 'totals: 100' >in.out
    cgprof export --to=callgrind --focus=main in.out -o focused.out
    load_profile focused.out
    assert_equal '100 100' "$(inclusive start) $(inclusive main)"
}

test_callgrind_keeps_jumps_unless_filtered() {
    printf '%s\n' 'positions: instr line' 'events: Ir' 'fl=a.c' 'fn=f' '#:inline 1 0 5 g' \
        '#:in-inline 1' '0x10 3 5' 'jump=2 0x20 4' '0x10 3' 'fn=other' '0x40 9 1' >in.out
    expect_status 0 cgprof export --to=callgrind in.out
    assert_matches stdout '^jump=2 0x20 4$'
    expect_status 0 cgprof export --to=callgrind --ignore=other in.out
    refute_matches stdout 'jump=|0x'
    assert_matches stdout '^totals: 5$'
}

# No cost line tells where these calls go: f has a cold part below its entry on the same line, g is
# entered at two addresses from one site, and h has no cost.
test_callgrind_keeps_the_addresses_that_calls_go_to() {
    printf '%s\n' 'positions: instr line' 'events: Ir' 'fl=a.c' 'fn=main' '0x10 1 1' \
        'cfn=f' 'calls=1 +48 5' '* * 2' 'cfn=g' 'calls=2 0x80 12' '0x14 2 1' \
        'cfn=g' 'calls=3 0x88 12' '0x14 2 1' 'cfn=h' 'calls=4 0xc0 20' '0x18 3 0' \
        'fn=f' '0x8 5 1' '0x40 5 1' 'fn=g' '0x80 12 1' '0x88 12 1' >in.out
    local command
    for command in 'export --to=callgrind' merge; do
        # shellcheck disable=SC2086
        assert_equal 'calls=1 0x40 5,calls=2 0x80 12,calls=3 0x88 12,calls=4 0xc0 20' \
            "$(cgprof $command in.out | grep ^calls= | paste -sd ,)"
    done
    assert_equal 'calls=2 5,calls=10 12,calls=8 20' \
        "$(cgprof merge --no-addresses in.out in.out | grep ^calls= | paste -sd ,)"
}

test_callgrind_calls_inlined_code_where_it_stands() {
    printf '%s\n' 'positions: instr line' 'events: Ir' 'fl=a.c' 'fn=f' '0x10 4 1' \
        '#:inline 1 0 5 g' '#:in-inline 1' '0x14 30 1' >in.out
    expect_status 0 cgprof export --to=callgrind --inlines in.out
    assert_matches stdout '^calls=1 0x14 '
}

test_callgrind_keeps_the_file_of_an_inlined_function() {
    printf '%s\n' 'events: Ir' 'fl=f.c' 'fn=f' 'fi=stray.h' '1 1' 'fi=f.c' '#:inline 1 0 5 g' \
        '#:in-inline 1' 'fi=g.h' '2 10' 'fi=stray.h' '3 1' >in.out
    cgprof export --to=callgrind in.out -o copy.out
    load_profile --inlines copy.out
    assert_equal g.h "$(function_field g .file)"
}

# chain DEPTH: a profile in which each function has a cost of 1 and calls the next.
chain() {
    awk -v depth="$1" 'BEGIN {
        print "events: Ir"
        for (i = 1; i <= depth; i++) {
            printf "fn=f%d\n1 1\n", i
            if (i < depth) printf "cfn=f%d\ncalls=1 1\n1 %d\n", i + 1, depth - i
        }
    }'
}

test_stacks_past_their_limit_are_refused() {
    chain 40000 >deep.out
    ulimit -f 20000
    expect_status 2 cgprof export --to=folded deep.out
    assert_matches stderr 'limit of 1024 MiB.*speedscope'
    assert_equal 0 "$(wc -c <stdout)"
    expect_status 2 cgprof export --to=pprof deep.out
    assert_matches stderr "800,020,000 frames in all, and the limit for pprof is 100,000,000"
    assert_equal 0 "$(wc -c <stdout)"
    chain 1000 >shallow.out
    assert_equal '1000 1000' "$(cgprof export --to=folded shallow.out | awk -F';' 'END { print NR, NF }')"
}

test_depth_needs_no_stack_and_little_room() {
    local command
    chain 40000 >deep.out
    ulimit -s 256 -f 40000
    for command in 'annotate --top-down' 'annotate --callers=f40000' flame graph html merge \
        'diff deep.out' 'export --to=callgrind' 'export --to=speedscope'; do
        # shellcheck disable=SC2086
        expect_status 0 cgprof $command deep.out
    done
    assert_equal '[80000,40000]' "$(jq -c '.profiles[0] | [(.events | length), .endValue]' stdout)"
}

test_names_that_look_like_ids_read_back_whole() {
    local first format names='[.functions[] | [.file, .name, .self.Ir]] | sort'
    for first in plain '(12) first'; do
        printf '%s\n' 'version: 1' 'events: Ir' "fl=(1) $first.c" "fn=(1) $first" '1 5' \
            'fl=(2) (3) odd.c' 'fn=(2) (12) paren' '1 7' 'fn=(3) (12)' '2 9' 'fn=(4) (0x1f)x' '3 2' >in.out
        load_profile in.out
        assert_equal 7 "$(self '(12) paren')"
        for format in cachegrind callgrind; do
            cgprof export --to=$format in.out -o $format.out
            assert_equal "$(jq -c "$names" profile.json)" "$(cgprof export $format.out | jq -c "$names")"
        done
    done
    # With as bare a header as cachegrind's, ids that are used from the start are still ids.
    printf '%s\n' 'cmd: x' 'events: Ir' 'fl=a.c' 'fn=(1) f' '1 1' 'fn=g' '1 1' 'fn=(1)' '2 2' >bare.out
    load_profile bare.out
    assert_equal 3 "$(self f)"
    need cg_annotate
    expect_status 0 cg_annotate --auto=no cachegrind.out
    assert_equal '' "$(cat stderr)"
    assert_matches stdout ' 7 .*\(12\) paren$|^7 .*\(12\) paren$'
}
