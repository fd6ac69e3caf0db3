# The comparison of two profiles.
# shellcheck shell=bash

# write FILE LINE...: a callgrind file that counts Ir.
write() {
    printf '%s\n' 'events: Ir' "${@:2}" >"$1"
}

# changes LIST JQ_TEXT [OPTION...]: one text for each change in a list, from old to new.
changes() {
    cgprof diff old new --format=json "${@:3}" | jq -r "[.$1[] | \"$2\"] | join(\", \")"
}

self_changes() {
    changes self '\(.name) \(.status) \(.costs.Ir.change)' "$@"
}

line_changes() {
    changes lines '\(.old_line) \(.new_line) \(.costs.Ir.change)'
}

test_ranks_and_marks() {
    write old fl=a.c fn=main '1 10' cfn=f 'calls=2 5' '1 100' fn=f '5 100' fn=gone '9 7'
    write new fl=a.c fn=main '1 10' cfn=f 'calls=5 5' '1 60' fn=f '5 60' fn=fresh '9 1000'
    assert_equal 'fresh new 1000, f changed -40, gone removed -7' "$(self_changes)"
    assert_equal 'fresh new 1000' "$(self_changes --max-rows=1)"
    assert_equal 'main f 3' "$(changes calls '\(.name) \(.callee.name) \(.count.change)')"
    expect_status 0 cgprof diff old new
    assert_matches stdout '^ +117 +1,070 +\+953 +\+814.53% +Ir$'
    assert_matches stdout '^ +110 +70 +-40 +-36.36% +main '
    assert_matches stdout 'removed +gone'
}

test_sees_through_a_rebuild() {
    write old ob=/one/app fl=/one/x/util.c fn=helper '1 10' fl=/one/y/util.c fn=helper '1 20' \
        fn=f.llvm.123 '5 1' 'fn=g(int) [clone .isra.0] [clone .cold]' '6 1' \
        fn=a::b::h0123456789abcdef '7 1' 'fn=std[1a2b3c4d5e6f7a8b]::c' '8 1' fn=m@@GLIBC_2.14 '9 1'
    write new ob=/two/app2 fl=/two/b/y/util.c fn=helper '11 20' fn=f.constprop.1 '15 1' \
        'fn=g(int)' '16 1' fn=a::b::hfedcba9876543210 '17 1' 'fn=std[ffffffff5e6f7a8]::c' '18 1' \
        fn=m '19 1' fl=/two/b/x/util.c fn=helper '1 13'
    assert_equal 'helper /two/b/x/util.c 3' "$(changes self '\(.name) \(.file) \(.costs.Ir.change)')"
    assert_equal '1 1 3' "$(line_changes)"
}

test_static_namesakes_stay_apart() {
    write old fl=a.c fn=a '1 1' fn=helper '2 5' fl=b.c fn=b '1 1'
    write new fl=a.c fn=a '1 1' fl=b.c fn=b '1 1' fn=helper '2 6'
    assert_equal 'helper new 6, helper removed -5' "$(self_changes)"
}

test_clones_count_once() {
    write old fl=a.c fn=main '1 1' cfn=f 'calls=1 5' '1 100' fn=f '5 100'
    write new fl=a.c fn=main '1 1' cfn=f 'calls=1 5' '1 103' fn=f '5 10' \
        cfn=f.part.0 'calls=1 5' '5 93' fn=f.part.0 '5 93'
    assert_equal 'f 103, main 104' "$(changes inclusive '\(.name) \(.costs.Ir.new)')"
    assert_equal '' "$(changes calls '\(.name)')"
}

test_numbered_namesakes_lose_their_suffixes() {
    write old fl=a.c fn=f.isra.0 '1 1' fn=f.isra.0~2 '2 5'
    write new fl=a.c fn=f '1 1' fn=f~2 '2 6'
    assert_equal 'f~2 changed 1' "$(self_changes)"
}

test_clones_of_an_estimate_are_an_estimate() {
    write old fl=a.c fn=main '1 1' cfn=f 'calls=1 5' '1 100' fn=f '5 10' \
        cfn=f.part.0 'calls=1 5' '5 90' fn=f.part.0 '5 90'
    sed 's/ 90$/ 95/; s/ 100$/ 105/' old >new
    assert_equal 'f false, main false' "$(changes inclusive '\(.name) \(.estimated)')"
    assert_equal 'f true, main true' "$(changes inclusive '\(.name) \(.estimated)' --focus=main)"
}

test_sort_orders_the_rows() {
    printf '%s\n' 'events: Ir Dr' fl=a.c fn=f '1 10 10' fn=g '2 10 10' fn=h '3 10 10' >old
    printf '%s\n' 'events: Ir Dr' fl=a.c fn=f '1 30 11' fn=g '2 15 3' fn=h '3 11 17' >new
    assert_equal 'f, g, h' "$(changes self '\(.name)')"
    assert_equal 'g, h, f' "$(changes self '\(.name)' --sort=Dr)"
    assert_equal 'f, h, g' "$(changes self '\(.name)' --sort=X --define='X=Ir+Dr')"
    expect_status 0 cgprof diff old new --sort=Dr
    assert_matches stdout '^ +30 +31 +\+1 .* Dr$'
    refute_matches stdout Ir
    expect_status 2 cgprof diff old new --sort=Bc
    assert_matches stderr "no event 'Bc'"
}

test_part_and_thread_apply_to_both_files() {
    write old 'part: 1' 'thread: 1' fl=a.c fn=f '1 10' 'part: 2' 'thread: 2' fn=f '1 20' fn=g '2 5' \
        'part: 3' 'thread: 1' fn=g '2 100'
    sed 's/ 10$/ 11/; s/ 20$/ 24/; s/ 100$/ 130/' old >new
    assert_equal 'g changed 30, f changed 5' "$(self_changes)"
    assert_equal 'f changed 4' "$(self_changes --part=2)"
    assert_equal 'g changed 30' "$(self_changes --part=3)"
    assert_equal 'g changed 30, f changed 1' "$(self_changes --thread=1)"
    assert_equal 'f changed 1' "$(self_changes --thread=1 --part=1)"
    sed -i '/^part: 3/,$d' new
    expect_status 2 cgprof diff old new --part=3
    assert_matches stderr '^cgprof: new: there is no part 3'
}

# Profiles two builds. In the new one a second thread runs five more instructions, in inlined code.
profile_two_builds() {
    cat >threads.c <<'END'
#include <pthread.h>
static inline __attribute__((always_inline)) void step(void)
{
    __asm__ volatile(".rept " NOPS "; nop; .endr");
}
static void *worker(void *unused)
{
    step();
    return unused;
}
int main(void)
{
    pthread_t thread;
    pthread_create(&thread, 0, worker, 0);
    return pthread_join(thread, 0);
}
END
    gcc -g -O1 -static -pthread -DNOPS='"2"' -o app threads.c
    cgprof run -q --cache-sim=no -o old "$@" ./app
    gcc -g -O1 -static -pthread -DNOPS='"7"' -o app threads.c
    cgprof run -q --cache-sim=no -o new "$@" ./app
}

# own_changes LIST JQ_TEXT [OPTION...]: only in the program's own source, as libc's waits vary.
own_changes() {
    changes "$1 | map(select(.file | endswith(\"/threads.c\"))) | ." "${@:2}"
}

test_own_profiles_by_function_line_and_inlined_copy() {
    profile_two_builds
    local change='\(.name) \(.costs.Ir.change)'
    assert_equal 'worker 5' "$(own_changes self "$change")"
    assert_equal '4 4 2 7' "$(own_changes lines '\(.old_line) \(.new_line) \(.costs.Ir.old) \(.costs.Ir.new)')"
    assert_equal 'step 5' "$(own_changes self "$change" --inlines)"
    assert_equal 'step 5, worker 5' "$(own_changes inclusive "$change" --inlines --ignore=main)"
    assert_equal "$(($(stock_totals new Ir) - $(stock_totals old Ir)))" \
        "$(cgprof diff old new --format=json | jq .totals.Ir.change)"
}

test_own_profiles_by_thread() {
    local change='\(.name) \(.costs.Ir.change)'
    profile_two_builds --separate-threads=yes --combine-dumps=yes
    assert_equal 'worker 5' "$(own_changes self "$change" --thread=2)"
    assert_equal 'step 5' "$(own_changes self "$change" --thread=2 --inlines)"
    assert_equal '' "$(own_changes self "$change" --thread=1)"
    profile_two_builds
    assert_equal 'worker 5' "$(own_changes self "$change" --thread=2)"
    assert_equal 'step 5' "$(own_changes self "$change" --thread=2 --inlines)"
    sed -i '/^#:in-thread/d' old new
    assert_equal 'worker 5' "$(own_changes self "$change" --thread=2 2>stderr)"
    assert_matches stderr 'come from their calling contexts'
    assert_equal '' "$(own_changes self "$change" --thread=1)"
}

test_inserted_lines() {
    write old fl=a.c fn=f '10 3' '11 50' '12 50' '14 9' '15 2'
    write new fl=a.c fn=f '20 3' '21 50' '22 700' '24 50' '26 11' '27 2'
    assert_equal 'null 22 700, 14 26 2' "$(line_changes)"
    write old fl=a.c fn=f "$(seq 3000 | awk '{ print $1, $1 % 97 + 1 }')"
    write new fl=a.c fn=f "$(seq 3000 | awk '{ print $1 + ($1 > 900), $1 % 97 + 1 }')" '901 500'
    assert_equal 'null 901 500' "$(line_changes)"
}

# shellcheck disable=SC2016 # the dollars are the substitutions'
test_substitutions() {
    write old fl=a.c fn=Step_12_x3 '1 5'
    write new fl=a.c fn=Step_7_x44 '1 6'
    assert_equal 'Step_N_xN changed 1' "$(self_changes --mod-funcname='s/\d+/N/g')"
    assert_equal 'xStep changed 1' \
        "$(self_changes --mod-funcname='s#^(?:(step)_)[\d\-]+_(\w).*#$2${1}#i')"
    assert_equal 'd/a.c, d/a.c' "$(changes self '\(.file)' --mod-filename='s/^/d\//g')"
    local script
    for script in 's/S|St|Step/<&>/' 's/(e|ep)_([0-9]+)/\2\10/' 's/[[:upper:]]|x[0-9]$/$/g' \
        's/\B/é/g' 's/_[0-9]{,2}_//'; do
        write old fl=a.c fn=Stép_Step_12_x3 '1 5'
        write new fl=a.c fn=Stép_Step_12_x3 '1 6'
        assert_equal "$(sed -E "$script" <<<Stép_Step_12_x3) changed 1" \
            "$(self_changes "--mod-funcname=${script/'<&>'/'<$&>'}")" "$script"
    done
    assert_equal 'Stép_Step_12 changed 1' "$(self_changes --mod-funcname='s/_x3)?//')"
    assert_equal '12_x3 changed 1' "$(self_changes --mod-funcname='s/^.*?_(?=\d)//')"
    write old fl=a.c "fn=$(printf 'a%.0s' {1..60})!b" '1 5'
    expect_status 2 cgprof diff old new --mod-funcname='s/^(a|aa)+b//'
    assert_matches stderr 'backtracks too much'
    local bad
    for bad in s/a/b 's/(/b/' 's/a/$1/' 's/a{2,1}//' s/a/b/x 's/[a//'; do
        expect_status 2 cgprof diff old new "--mod-funcname=$bad"
        assert_matches stderr mod-funcname
    done
}

test_events_and_settings() {
    printf '%s\n' 'desc: LL cache: 1 B' 'cmd: a' 'events: Dr Ir' fl=a.c fn=f '1 3 5' >old
    printf '%s\n' 'desc: LL cache: 2 B' 'cmd: a' 'events: Ir Bc' fl=a.c fn=f '1 6 9' >new
    assert_equal 'f changed 1' "$(self_changes)"
    expect_status 0 cgprof diff old new
    assert_matches stdout '^Old events that the other lacks: Dr$'
    assert_matches stdout '^New setting that differs: LL cache: 2 B$'
    refute_matches stdout Command
    expect_status 2 cgprof diff old new --show=Bc
    expect_status 2 cgprof diff old
    expect_status 2 cgprof diff old new -o new
    expect_status 2 cgprof diff old new --region=none
    assert_matches stderr '^cgprof: old: '
}

# shellcheck disable=SC2016 # the backticks are Markdown's
test_markdown_keeps_names_as_text() {
    write old fl=a.c 'fn=operator|<b>`x' '1 5'
    write new fl=a.c 'fn=operator|<b>`x' '1 6'
    cgprof diff old new -o changes.md
    grep -Fq '| 5 | 6 | +1 | +20.00% | `` operator\|<b>`x ``' changes.md || fail "$(cat changes.md)"
}

test_stock_tools_across_directories() {
    mkdir one two
    printf '%s\n' 'volatile int sink;' 'int main(void) {' 'sink = 1;' 'return 0; }' >one/p.c
    sed -e '1i\\n' -e '3a sink = 2; sink = 3; sink = 4;' one/p.c >two/p.c
    (cd one && gcc -g -O1 -o app p.c)
    (cd two && gcc -g -O1 -o ppa p.c)
    local tool
    for tool in callgrind cachegrind; do
        expect_status 0 "$VALGRIND" "--tool=$tool" "--$tool-out-file=old" one/app
        expect_status 0 "$VALGRIND" "--tool=$tool" "--$tool-out-file=new" two/ppa
        cgprof diff old new -o diff.json
        assert_equal "$(($(stock_totals new Ir) - $(stock_totals old Ir)))" \
            "$(jq .totals.Ir.change diff.json)"
        # arm64 puts each value in a register first.
        assert_equal "[[null,6,$(by_processor 3 6)]]" "$(jq -c '[.lines[] | select(.name == "main") |
            [.old_line, .new_line, .costs.Ir.change]]' diff.json)"
    done
}

test_lines_pair_by_similar_costs_when_all_have_changed() {
    printf '%s\n' 'events: Ir' fl=a.c fn=f '5 7' '6 8000' '7 5000000' '8 20000' '9 600000' '10 40' >old.out
    printf '%s\n' 'events: Ir' fl=a.c fn=f '5 7' '6 9000' '7 8000000' '8 22000' '9 900' '10 700000' '11 50' >new.out
    assert_equal '[[null,9],[6,6],[7,7],[8,8],[9,10],[10,11]]' \
        "$(cgprof diff --format=json old.out new.out | jq -c '[.lines[] | [.old_line, .new_line]] | sort')"
}

# assert_all_matched OLD NEW: no function is new or removed.
assert_all_matched() {
    cgprof diff --format=json "$@" >diff.json
    assert_equal '' "$(jq -r '(.self + .inclusive)[] | select(.status != "changed") | .name' diff.json)"
}

test_mangled_names_match_across_hashes_and_suffixes() {
    printf '%s\n' 'events: Ir' 'fn=_ZN3app4load17h13579bdf02468aceE.llvm.7' '0 10' \
        'fn=app::save' '0 20' 'fn=ns::f(int)' '0 30' 'fn=_RNvCs1234_3app3run' '0 40' \
        'fn=_Znot_mangled' '0 50' >old.out
    printf '%s\n' 'events: Ir' 'fn=_ZN3app4load17h0123456789abcdefE' '0 11' \
        'fn=_ZN3app4save17hfedcba9876543210E.llvm.8' '0 22' 'fn=_ZN2ns1fEi.isra.0' '0 33' \
        'fn=_RNvCs9876_3app3run.llvm.1' '0 44' 'fn=_Znot_mangled' '0 55' >new.out
    assert_all_matched old.out new.out
    assert_equal '_Znot_mangled app::run ns::f(int) app::save app::load' \
        "$(jq -r '[.self[].name] | join(" ")' diff.json)"
}

test_callgrind_and_cgprof_agree_on_names() {
    compile recursion.s -Wa,--defsym,DEPTH=5,--defsym,ROUNDS=3
    profile ./recursion
    expect_status 0 valgrind_tool callgrind --callgrind-out-file=peer.out ./recursion
    assert_matches peer.out "'2\$"
    assert_all_matched peer.out profile.out
}

test_levels_padding_and_ordinals_are_one_function() {
    printf '%s\n' 'events: Ir' 'fn=0x0000000000001090' '1 5' 'cfn=fib' 'calls=1 1' '1 100' \
        'fn=fib' '1 10' "cfn=fib'2" 'calls=2 1' '1 90' "fn=fib'2" '1 90' 'fn=twin' '1 7' >old.out
    printf '%s\n' 'creator: cgprof-0.1.0' 'events: Ir' 'fn=0x1090' '1 5' 'cfn=fib' 'calls=1 1' \
        '1 100' 'fn=fib' '1 100' 'cfn=fib' 'calls=2 1' '1 0' 'fn=twin' '1 3' 'fn=twin~2' '1 4' \
        'totals: 112' >new.out
    cgprof diff --format=json old.out new.out >diff.json
    assert_equal 0 "$(jq '.self + .inclusive + .calls | length' diff.json)"
}

test_another_profilers_choice_of_file_is_no_new_function() {
    local header=('fl=inlined.h' 'fn=g' '1 5') object
    printf '%s\n' 'creator: cgprof-0.1.0' 'events: Ir' 'ob=program' "${header[@]}" 'fl=a.c' 'fn=f' \
        '1 10' 'totals: 15' >new.out
    for object in program '???'; do
        printf '%s\n' 'events: Ir' "ob=$object" "${header[@]}" 'fn=f' '1 9' >old.out
        assert_all_matched old.out new.out
        assert_equal 'f 1' "$(jq -r '.self[] | "\(.name) \(.costs.Ir.change)"' diff.json)"
    done
}
