# Own lines: in the text report and in JSON.
# shellcheck shell=bash

SAMPLE=$PROGRAMS/reports/own_lines.cpp

line_of() {
    grep -n "// $1\$" "$SAMPLE" | cut -d: -f1
}

# own MARK JQ_PATH: of the line with that comment.
own() {
    jq -r ".own_lines[] | select(.file == \"$SAMPLE\" and .line == $(line_of "$1")) | $2" profile.json
}

assert_adds_up() {
    assert_equal true "$(jq '. as $all | [.own_remainder, .own_lines[].cost] as $rows |
        all($all.events[]; . as $event | ([$rows[][$event]] | add == $all.totals[$event] and min >= 0))' profile.json)"
}

# check_sample COMPILER FLAGS...
check_sample() {
    "$@" -g -o own_lines "$SAMPLE"
    profile ./own_lines
    assert_adds_up
    # What has an own line is what runs under main, by the calls' exact costs.
    assert_equal "$(function_field main '.inclusive | "\(.Ir) \(.Dr) \(.AllocBytes)"')" \
        "$(jq -r '[.own_lines[].cost] | "\(map(.Ir) | add) \(map(.Dr) | add) \(map(.AllocBytes) | add)"' profile.json)" "$*"
    assert_equal "$(line_of FIND) std::find" "$(jq -r '.own_lines[0] | "\(.line) \(.spending[0].name)"' profile.json)" "$*"
    assert_equal '700 28000' "$(own MAP '.cost | "\(.Allocs) \(.AllocBytes)"')" "$*"
    assert_equal 1 "$(own MAP '[.spending[] | select(.name == "allocation")] | length')" "$*"
    assert_equal std::sort "$(own SORT '.spending[0].name')" "$*"
    # Both sorts share qsort's code, which calls back. Only the contexts can tell them apart.
    local callback
    callback=$(jq '.functions[] | select(.name | startswith("compare(")) | .self.Ir' profile.json)
    assert_near $(($(inclusive sort_few) + $(inclusive sort_many) - callback)) \
        $(($(own FEW .cost.Ir) + $(own MANY .cost.Ir))) 30 "$*"
    load_profile profile.out --focus=sort_few
    local few=$(($(total Ir) - $(jq '.functions[] | select(.name | startswith("compare(")) | .self.Ir' profile.json)))
    load_profile profile.out
    assert_near $few "$(own FEW .cost.Ir)" 15 "$*"
    assert_equal false "$(own FEW .estimated)" "$*"
}

test_gcc_at_each_level() {
    check_sample g++ -O0
    check_sample g++ -O2
    check_sample g++ -O2 -flto
}

test_clang_at_each_level() {
    need clang++
    check_sample clang++ -O0
    check_sample clang++ -O2
}

test_rust_leaves_out_its_standard_library() {
    need rustc
    rustc -g -O --edition 2021 "$PROGRAMS/languages/words.rs"
    profile ./words
    assert_adds_up
    assert_equal words.rs "$(jq -r '[.own_lines[].file | sub(".*/"; "")] | unique | join(" ")' profile.json)"
    assert_between 50 100 "$(jq '100 - 100 * .own_remainder.Ir / .totals.Ir | floor' profile.json)"
}

test_the_report_opens_with_them_and_has_only_own_source() {
    compile reports/own_lines.cpp -O2 -fbuiltin
    profile ./own_lines
    expect_status 0 cgprof_annotate profile.out
    assert_equal 'Totals|Own lines|Functions,|Source: /|About the' \
        "$(grep -E '^-- ' stdout | grep -oE '^-- (Totals|Own lines|Functions,|Source: /|About the)' | cut -c 4- | paste -sd '|')"
    grep -A 3 '^-- Own lines' stdout | tail -n 2 >first
    assert_matches first "own_lines.cpp:$(line_of FIND) +=> std::find (99|100)%"
    assert_matches first 'found \+= std::find'
    grep -A 1 '^.* [0-9]* .*// FIND$' stdout | tail -n 1 >inlined
    assert_matches inlined '[0-9]% .*=> std::find \(inlined\)'
    expect_status 0 cgprof_annotate profile.out --library-source
    assert_equal "-- Source: $SAMPLE" "$(grep -m 1 '^-- Source' stdout)"
    assert_matches stdout '^-- Source: .*stl_algobase.h'
}

# At -O2 the comparison is inlined into the sort that two lines share. At -O0 it is called.
test_a_share_that_is_an_estimate_is_marked() {
    compile reports/own_lines.cpp -O2
    profile ./own_lines
    assert_equal 'true true false' "$(own SORT .estimated) $(own AGAIN .estimated) $(own FIND .estimated)"
    expect_status 0 cgprof_annotate profile.out
    assert_matches stdout "^ *~[0-9,]+ .* own_lines.cpp:$(line_of SORT) "
    compile reports/own_lines.cpp -O0
    profile ./own_lines
    assert_equal 'false false' "$(own SORT .estimated) $(own AGAIN .estimated)"
}

# build_nested OUTERMOST DEPTH: line 9 sorts, and within its comparisons line 7 does, to that depth.
build_nested() {
    cat >nested.c <<END
#include <stdlib.h>
static int depth;
static int compare(const void *left, const void *right)
{
    int numbers[] = {3, 1, 2};
    if (left != NULL && depth++ < $2)
        qsort(numbers, 3, sizeof *numbers, compare);
    if (left == NULL)
        qsort(numbers, 3, sizeof *numbers, compare);
    return left == NULL ? 0 : (depth--, *(const int *)left - *(const int *)right);
}
int main(void)
{
    int numbers[] = {5, 4, 9, 1};
    $1;
}
END
    gcc -g -o nested nested.c
    LD_BIND_NOW=1 profile ./nested # libc too can bind lazily, in whichever sort comes first
    assert_adds_up
}

estimated_lines() {
    jq -r '[.own_lines[] | select(.estimated).line] | sort | join(" ")' profile.json
}

test_recursion_through_a_library_is_exact_or_marked() {
    local sort='qsort(numbers, 4, sizeof *numbers, compare)' outer='.own_lines[] | select(.line == 15).cost.Ir' alone
    build_nested "$sort" 0
    alone=$(jq "$outer" profile.json)
    build_nested "$sort" 3
    assert_equal "$alone" "$(jq "$outer" profile.json)" 'the outer sort'
    assert_equal '' "$(estimated_lines)"
    # With the comparison on the path already, the inner sort goes back to the contexts of the outer.
    build_nested 'compare(NULL, NULL)' 3
    assert_equal '7 9' "$(estimated_lines)"
}

# Each own line of profile.json, with its costs and its mark.
all_lines() {
    jq -c '.own_lines | map([.file, .line, .cost, .estimated]) | sort[]' profile.json
}

test_filters_have_lines_that_add_up_to_what_they_keep() {
    local level filter
    for level in -O0 -O2; do
        compile reports/own_lines.cpp $level
        profile ./own_lines
        all_lines >unfiltered
        for filter in --inlines --focus=main '--focus=main --short-names'; do
            # shellcheck disable=SC2086
            load_profile profile.out $filter
            all_lines | diff unfiltered -
        done
        assert_equal 0 "$(jq '[.own_remainder[]] | add' profile.json)" "outside main, $level"
        for filter in --focus=compare --focus=malloc --ignore=malloc --ignore=sort_many \
            '--inlines --focus=std::sort' '--inlines --ignore=std::find' '--inlines --focus=main --ignore=free'; do
            # shellcheck disable=SC2086
            load_profile profile.out $filter
            assert_adds_up
        done
        load_profile profile.out --inlines --focus=std::find
        assert_equal "$(total Ir) false" "$(own FIND '"\(.cost.Ir) \(.estimated)"')" "$level"
    done
}

test_focus_splits_a_shared_function_by_estimate_and_marks_it() {
    compile reports/own_lines.cpp -O2
    profile ./own_lines
    local few
    few=$(own FEW .cost)
    load_profile profile.out --focus=sort_few
    assert_equal "$few" "$(own FEW .cost)"
    assert_equal 'false true ' "$(own FEW .estimated) $(own COMPARE .estimated) $(own MANY .line)"
    assert_equal "$(self 'compare(void const*, void const*)')" \
        "$(jq '[.own_lines[] | select(.estimated).cost.Ir] | add' profile.json)"
    # The source has no inlined code of a function that the filter dropped.
    expect_status 0 cgprof_annotate profile.out --focus=sort_few
    assert_matches stdout "own_lines.cpp:$(line_of FEW) +=> qsort"
    refute_matches stdout '\(inlined\)'
}

# Line 20 is inlined in `whole`, which the tree has, and in `small`, which it has pruned.
test_what_was_pruned_under_a_focus_is_marked() {
    printf '%s\n' 'events: Ir' '#:format 2' fl=a.c fn=main '#:function 1' '#:line 1 12' '10 1' \
        cfn=small 'calls=1 20' '11 5' cfn=whole 'calls=1 20' '12 10' fn=small '20 5' \
        fn=whole '#:function 2' '20 7' '21 3' '#:tree 1 0' '#:context 1 1 1' '#:context 2 0 5' \
        '#:from 1' '#:context 2 2 10' 'totals: 16' >in.out
    load_profile in.out --focus=main
    assert_adds_up
    assert_equal '10 20, 5' "$(estimated_lines), $(jq .own_unplaced.Ir profile.json)"
    load_profile in.out --focus=whole
    assert_equal ', 0' "$(estimated_lines), $(jq .own_unplaced.Ir profile.json)"
}

test_a_focus_on_a_pruned_tree_is_exact_or_marked() {
    compile calls/many_contexts.c -static
    profile --cache-sim=no ./many_contexts
    local late left
    late=$(inclusive late) left=$(inclusive left3)
    expect_status 0 load_profile profile.out --focus=late
    assert_equal "$late false, " "$(total Ir) $(function_field late .estimated), $(estimated_lines)$(cat stderr)"
    expect_status 0 load_profile profile.out --focus=left3
    assert_adds_up
    assert_equal "$((left - $(total Ir)))" "$(sed -n 's/,//g; s/.*could not place up to \([0-9]*\) Ir.*/\1/p' stderr)"
    assert_equal true "$(jq 'all(.functions[] | select(.name == "left3"); .estimated) and all(.own_lines[]; .estimated)' profile.json)"
}

# The first 64 threads have rows of their own, and the others only contexts.
test_every_thread_has_own_lines() {
    cat >threads.cpp <<'END'
#include <thread>
#include <vector>
static void work(int count)
{
    std::vector<char> bytes(count);
    asm volatile("" : : "r"(bytes.data()) : "memory");
}
int main()
{
    for (int number = 2; number <= 70; number++)
        std::thread(work, 1000 * number).join();
}
END
    g++ -g -O2 -pthread -o threads threads.cpp
    profile --cache-sim=no ./threads
    local thread option
    for thread in 3 69; do
        for option in --inlines={no,yes}; do
            load_profile profile.out --thread=$thread "$option" 2>stderr
            assert_equal "$((thread > 64))" "$(grep -c 'can give own lines' stderr)"
            assert_adds_up
            assert_equal "$((thread > 64))" "$(jq 'if .from_contexts then 1 else 0 end' profile.json)"
            assert_equal $((1000 * thread)) "$(jq '.own_lines[] | select(.line == 5).cost.AllocBytes' profile.json)"
        done
    done
}

test_the_function_table_leaves_out_a_long_tail_of_library_code() {
    compile reports/own_lines.cpp -O0
    profile ./own_lines
    local table='/^-- Functions/,/ more /p' option
    cgprof_annotate profile.out --threshold=99 | sed -n "$table" | sed '1,2d;$d' >all
    cgprof_annotate profile.out | sed -n "$table" | sed 1,2d >default
    awk 'NR <= 25 || /\(own_lines.cpp\)$/ || !/::/' all >expected
    assert_between 26 $(($(wc -l <all) - 3)) "$(wc -l <expected)" rows
    tail -n +26 default >late
    assert_matches late ' [a-z_]+  \((malloc|dl-lookup|msort).c\)$'
    echo "$(($(wc -l <all) - $(wc -l <expected))) more of C++ or Rust libraries; --threshold=99 lists them." >>expected
    diff <(tr -s ' ' <expected) <(tr -s ' ' <default)
    for option in --sort=Ir:99 --library-source --own-lines=0; do
        cgprof_annotate profile.out $option | sed -n "$table" | sed '1,2d;$d' | sort | diff <(sort all) -
    done
    assert_between 100 199 "$(cgprof_annotate profile.out | wc -l)" lines
}

test_instances_that_are_inlined_in_one_line_share_a_row() {
    cat >twice.cpp <<'END'
template <class T> static inline void count(T limit) { for (volatile T i = 0; i < limit; i = i + 1) {} }
int main()
{
    count<int>(1000), count<long>(3000);
}
END
    g++ -g -O2 -o twice twice.cpp
    profile ./twice
    cgprof_annotate profile.out --show=Ir --show-percs=no | grep -F '=> count (inlined)' | tr -dc '0-9\n' >rows
    assert_equal "$(jq '.own_lines[] | select(.line == 1).cost.Ir' profile.json)" "$(cat rows)"
}

test_trees_start_at_own_code_on_a_terminal() {
    compile reports/own_lines.cpp -O2
    profile ./own_lines
    local views='--top-down --hot-path --bottom-up --callers=qsort --show=Ir --min-percent=2'
    PAGER='cat >paged' TERM=xterm script -qec "stty cols 200; cgprof_annotate --color=never profile.out $views" /dev/null
    # arm64's loader starts in a function that Valgrind names so too.
    grep -v 'dl-start\.S\|ld-linux-aarch64' paged >outside_loader
    refute_matches outside_loader 'below main|__libc_start_main'
    assert_matches paged '^Paths start at your code'
    # shellcheck disable=SC2086
    expect_status 0 cgprof_annotate profile.out $views
    assert_matches stdout '\(below main\)'
    # The outermost rows still add up to the total, and main is the first.
    cgprof_annotate profile.out --top-down --start-up=no --depth=0 --min-percent=0 --show=Ir --show-percs=no |
        sed -n '/^-- Top-down/,$p' | tr -d , | grep -E '^ *[0-9]' >outermost
    assert_equal "$(inclusive main) main" "$(awk '{ print $2, $3; exit }' outermost)"
    assert_equal "$(total Ir)" "$(awk '{ sum += $2 } END { print sum }' outermost)"
    expect_status 0 cgprof_annotate profile.out --start-up=no --callees=__libc_start_main*
    assert_matches stdout ' main +\(own_lines.cpp\)'
}

test_on_a_terminal_every_view_has_the_caches_last() {
    compile reports/own_lines.cpp -O2
    profile ./own_lines
    local view marks='^(I1 cache|-- Totals|-- About the run)'
    for view in --heap --top-down --by=file; do
        PAGER='cat >paged' TERM=xterm script -qec "stty cols 200; cgprof_annotate --color=never profile.out $view" /dev/null
        assert_equal '-- Totals|-- About the run|I1 cache' "$(grep -oE "$marks" paged | paste -sd '|')" "$view"
        assert_equal 'I1 cache|-- Totals' "$(cgprof_annotate profile.out $view | grep -oE "$marks" | paste -sd '|')" "$view"
    done
}

test_diff_starts_with_the_own_line_that_changed() {
    cp "$SAMPLE" app.cpp
    g++ -g -O2 -o app app.cpp
    profile ./app
    mv profile.out old.out
    sed -i -e '1i // One more line' -e 's/i < 700/i < 1700/' app.cpp
    g++ -g -O2 -o app app.cpp
    profile ./app
    assert_equal "$(line_of MAP) $(($(line_of MAP) + 1)) 1000" "$(cgprof diff --format=json old.out profile.out |
        jq -r '.own_lines[0] | "\(.old_line) \(.new_line) \(.costs.Allocs.change)"')"
    cgprof diff old.out profile.out | grep -A 2 '^Own lines' >first
    assert_matches first "\+1,000 +app.cpp:$(($(line_of MAP) + 1)) \(was $(line_of MAP)\)$"
}

test_files_of_one_name_are_told_apart() {
    printf '%s\n' 'events: Ir' '#:format 2' fl=/app/main.rs fn=main '1 30' fl=/app/read/mod.rs fn=read '7 20' \
        fl=/app/write/mod.rs fn=write '7 10' 'totals: 60' >old.out
    cgprof_annotate old.out | sed -n '/^-- Own lines/,/no own line/p' | grep -oE '[^ ]+:[0-9]+$' >names
    assert_equal 'main.rs:1 read/mod.rs:7 write/mod.rs:7' "$(paste -sd ' ' names)"
    sed -e 's/^7 10$/7 15/' -e 's/^totals: 60/totals: 65/' -e 's,/app/,/elsewhere/,' old.out >new.out
    cgprof diff old.out new.out | grep -A 2 '^Own lines' >first
    assert_matches first ' \+5 .* write/mod.rs:7$'
}

test_own_and_library_override_the_rules() {
    compile reports/own_lines.cpp -O2
    profile ./own_lines
    load_profile profile.out --own='c++/*/bits' --library=bits/predefined_ops.h
    assert_adds_up
    assert_equal stl_algobase.h "$(jq -r '.own_lines[0].file | sub(".*/"; "")' profile.json)"
    assert_equal 0 "$(jq '[.own_lines[] | select(.file | endswith("predefined_ops.h"))] | length' profile.json)"
    load_profile profile.out --library=programs/reports/
    assert_equal null "$(jq .own_lines profile.json)"
    expect_status 0 cgprof_annotate profile.out --library=grams
    assert_matches stderr "no source file or object matches 'grams'"
}

test_region_markers_count_on_the_line_that_uses_them() {
    cp "$SOURCE/include/cgprof.h" .
    printf '%s\n' '#include "cgprof.h"' 'int main() {' 'CGPROF_REGION("all");' '}' >marked.cpp
    local level
    for level in -O0 -O2; do
        g++ -g $level -o marked marked.cpp
        profile ./marked
        assert_equal marked.cpp "$(jq -r '[.own_lines[].file | sub(".*/"; "")] | unique | join(" ")' profile.json)"
        assert_equal cgprof::Region::Region "$(jq -r '.own_lines[] | select(.line == 3).spending[0].name' profile.json)"
    done
}

test_what_the_contexts_cannot_place_is_said() {
    compile reports/own_lines.cpp -O2
    profile --contexts=no ./own_lines
    assert_adds_up
    assert_between 100000 10000000 "$(jq .own_unplaced.Ir profile.json)"
    expect_status 0 cgprof_annotate profile.out
    assert_matches stdout '^Up to [0-9,]+ Ir may belong to own lines'
}

test_a_profile_without_own_source_or_places_has_none() {
    profile true
    local file
    for file in profile.out "$SOURCE/tests/fixtures/format-1.out"; do
        expect_status 0 cgprof_annotate "$file"
        refute_matches stdout '^-- (Own lines|About the run)'
    done
}

test_a_terminal_gets_the_pager_and_short_names() {
    compile reports/own_lines.cpp -O0
    profile ./own_lines
    PAGER='cat >paged' TERM=xterm script -qec 'stty cols 200; cgprof_annotate --color=never profile.out' /dev/null >screen
    refute_matches screen Totals
    assert_matches paged ' std::__find_if +\('
    PAGER='cat >paged' expect_status 0 cgprof_annotate profile.out
    assert_matches stdout 'std::__find_if<'
}

test_a_focus_inside_a_library_function_is_marked() {
    cat >two.cpp <<'END'
#include <algorithm>
#include <vector>
int main(int argc, char **)
{
    std::vector<int> up(3000, argc), down(300, argc);
    std::sort(up.begin(), up.end());
    std::sort(down.begin(), down.end());
    return up[1] - down[1];
}
END
    g++ -g -O2 -o two two.cpp
    profile ./two
    load_profile --inlines --focus=std::__unguarded_partition profile.out
    assert_equal '[[6,true],[7,true]]' "$(jq -c '[.own_lines[] | [.line, .estimated]] | sort' profile.json)"
    load_profile --inlines --focus=std::sort profile.out
    assert_equal '[[6,false],[7,false]]' "$(jq -c '[.own_lines[] | [.line, .estimated]] | sort' profile.json)"
}
