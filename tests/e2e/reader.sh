# Reading the profiles of cgprof and of other producers, and refusing broken ones.
# shellcheck shell=bash

SHOP=$SOURCE/tests/fixtures/shop.out

# load_lines LINE...
load_lines() {
    printf '%s\n' "$@" >in.out
    load_profile in.out
}

# refused REGEX LINE...
refused() {
    printf '%s\n' "${@:2}" >in.out
    expect_status 2 cgprof export in.out
    assert_matches stderr "$1"
}

test_own_inclusive_cost_is_the_sum_of_incoming_calls() {
    load_profile "$SHOP"
    assert_equal '10000 7000 2905 905' "$(inclusive main) $(inclusive grow) $(inclusive walk) $(inclusive visit)"
    assert_equal 2 "$(calls walk)" 'an open call is not counted'
    assert_equal 2000 "$(self grow)" 'inlined lines stay in their function'
    assert_equal false "$(function_field walk .estimated)"
}

test_foreign_recursion_is_counted_once() {
    load_lines 'events: Ir' fn=main '1 1' cfn=f 'calls=1 1' '1 30' fn=f '1 10' "cfn=f'2" 'calls=1 1' '1 20' \
        "fn=f'2" '1 20' "cfn=f'2" 'calls=1 1' '1 10'
    assert_equal '30 30 3 false' "$(self f) $(inclusive f) $(calls f) $(function_field f .estimated)"
}

test_a_foreign_cycle_is_capped_and_marked() {
    load_lines 'events: Ir' fn=main '1 100' cfn=a 'calls=1 1' '1 40' fn=a '1 20' cfn=b 'calls=2 1' '1 40' \
        fn=b '1 20' cfn=a 'calls=1 1' '1 20'
    assert_equal '140 40' "$(inclusive main) $(inclusive a)"
    assert_equal 'false true' "$(function_field main .estimated) $(function_field a .estimated)"
    cgprof_annotate in.out >report
    assert_matches report '~40 .* a$'
}

test_a_cycle_of_100000_functions() {
    awk 'BEGIN { print "events: Ir"
        for (i = 0; i < 100000; i++) printf "fn=f%d\n1 1\ncfn=f%d\ncalls=1 1\n1 999999\n", i, (i + 1) % 100000 }' >in.out
    cgprof_annotate --threshold=0.001 --inclusive=yes in.out >report
    assert_matches report '~100,000 100.0% .* f0$'
}

test_callee_file_and_object_last_for_one_call() {
    load_lines 'events: Ir' ob=o fl=a.c fn=main cfn=f cob=p cfl=b.c 'calls=0 1 0' '1 5' cfn=g 'calls=1 1' '1 7'
    assert_equal 'f b.c p 0,g a.c o 1' \
        "$(function_field main '.callees | map("\(.name) \(.file) \(.object) \(.calls)") | join(",")')"
    assert_equal 0 "$(total Ir)"
}

test_targets_do_not_move_the_position() {
    load_lines 'positions: instr bb line' 'events: Ir' fl=a.c fn=f '0x10 0x10 10 1' 'jfi=(1) b.c' \
        'jcnd=1/2 +9 +9 +50' '* * *' cfn=g 'calls=1 +9 +9 +70' '* * * 9' '+1 * +2 2' '+1 * -5 4' 'fi=(1)' '* * * 8'
    assert_equal 'a.c:7=4 a.c:10=1 a.c:12=2 b.c:7=8' \
        "$(function_field f '.lines | map("\(.file):\(.line)=\(.self.Ir)") | join(" ")')"
}

test_names_and_ids() {
    load_lines 'events: Ir' fi=only.py 'fn=(0) (below main)' '1 1' 'fn=(4000000000000) a: #b' '1 2' 'fn=(0) new' \
        'fn=(0)' '1 4' 'fn=(9)' '1 8' fn= '1 16' fl=other.c '1 32'
    assert_equal '1 2 4 8 48' "$(self '(below main)') $(self 'a: #b') $(self new) $(self '(9)') $(self '???')"
    assert_equal only.py "$(function_field new .file)"
}

test_number_forms() {
    load_lines 'events: A  cpu(ms)' 'summary: 1' fn=f $'1\t.   7' '2 -3' '3 18446744073709551615' 4 '5 0x10'
    assert_equal '12 7' "$(total A) $(total 'cpu(ms)')"
}

test_files_and_parts_are_summed_by_event_name() {
    printf '%s\n' 'events: A B' fn=f '1 1 2' '==== NEW ====' 'version: 1' 'events: B' fn=f '1 10' >one.out
    printf '%s\n' 'events: C A' fn=f '1 100 1000' >two.out
    load_profile one.out two.out
    assert_equal '1001 12 100' "$(self f A) $(self f B) $(self f C)"
    load_profile --part=2 one.out - <two.out
    assert_equal '0 10' "$(total A) $(total B)"
    expect_status 2 cgprof export --part=3 one.out
}

test_line_ends_and_byte_order_mark_make_no_difference() {
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$SHOP" | head -c -2; } >windows.out
    assert_equal "$(cgprof export "$SHOP")" "$(cgprof export windows.out)"
}

test_a_cut_off_profile_is_recognised() {
    local size length
    size=$(wc -c <"$SHOP")
    for length in $(seq 50 23 $((size - 2))) $((size - 2)); do
        head -c "$length" "$SHOP" >cut.out
        expect_status 2 cgprof export cut.out
        assert_matches stderr 'cut.out:[0-9]+: .*cut off'
    done
}

test_wrong_totals_are_a_warning_in_a_foreign_file() {
    printf '%s\n' 'events: Ir' fn=f '1 5' 'totals: 6' >in.out
    expect_status 0 cgprof export in.out
    assert_matches stderr 'warning: in.out:4: totals: gives 6 Ir, but the lines add up to 5'
    refused 'in.out:5: totals: gives 6' 'creator: cgprof-1' 'events: Ir' fn=f '1 5' 'totals: 6'
}

test_errors_name_the_line_and_the_cause() {
    refused "in.out:2: expected a 64-bit count, found '1x'" 'events: Ir' '1 1x'
    refused 'in.out:2: expected a 64-bit count' 'events: Ir' '1 18446744073709551616'
    refused 'in.out:3: .*more than 64 bits' 'events: Ir' '1 9223372036854775807' '2 1'
    refused 'in.out:2: there are more counts' 'events: Ir' '1 1 1'
    refused 'in.out:1: there are more than 64 events' "events: $(seq -s ' ' 65)"
    refused 'in.out:4: expected the cost line' 'events: Ir' cfn=f 'calls=1 1' fn=g
    refused 'in.out:1: .*format version 99' '#:format 99'
    refused 'in.out:1: expected a line of' 'Dear reader'
    expect_status 2 cgprof export missing.out
    assert_matches stderr 'cannot open missing.out'
    expect_status 2 cgprof export /dev/null
    assert_matches stderr 'is empty'
    expect_status 2 cgprof export /dev/zero
    assert_matches stderr 'binary data'
    head -c 20000000 /dev/zero | tr '\0' x >long.out
    expect_status 2 cgprof export long.out
    assert_matches stderr 'longer than 16 MiB'
}
