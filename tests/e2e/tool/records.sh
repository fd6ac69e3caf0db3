# cgprof's own records in the reports: contexts, regions, threads and inlined functions.
# shellcheck shell=bash

profile_paths() {
    compile calls/records_paths.c -O0 -pthread
    profile "$@" ./records_paths
}

# Prints "outermost;...;function ALLOCS" for each context.
context_paths() {
    jq -r '.contexts as $all
        | def chain: (if .parent then ($all[.parent] | chain) + ";" else "" end) + .name;
        $all[] | "\(chain) \(.self.Allocs)"' profile.json
}

assert_contexts_add_up() {
    assert_equal true "$(jq '. as $p | all(.events[]; . as $e | $p.totals[$e] as $total
        | ([$p.contexts[].self[$e]] | add) == $total
        and ([$p.contexts[] | select(.depth == 1).inclusive[$e]] | add) == $total
        and ([$p.threads[].totals[$e]] | add) == $total)' profile.json)" 'contexts add up'
}

# Writes in.out: a header of three lines, then the arguments.
write_records() {
    printf '%s\n' 'events: Ir' '#:format 1' 'fl=a.c' "$@" >in.out
}

test_the_tree_holds_only_paths_that_ran() {
    profile_paths
    assert_equal false "$(jq 'has("contexts")' profile.json)"
    load_profile --contexts profile.out
    context_paths >paths
    assert_matches paths ';main;a;run;cheap 1$'
    assert_matches paths ';main;b;run;dear 100$'
    assert_matches paths ';worker;b;run;dear 200$'
    refute_matches paths ';a;.*dear|;b;.*cheap'
    assert_contexts_add_up
    load_profile --contexts profile.out profile.out
    context_paths >paths
    assert_matches paths ';main;b;run;dear 200$'
    assert_contexts_add_up
}

test_a_profile_without_contexts() {
    profile_paths --contexts=no
    load_profile --contexts profile.out
    assert_equal '[] 300' "$(jq -c .contexts profile.json) $(self dear Allocs)"
    load_profile --thread=2 profile.out
    assert_equal '100 1' "$(self dear Allocs) $(calls dear)"
    sed -i 's/^#:in-thread 3/#:in-thread 0/' profile.out
    expect_status 2 cgprof_annotate --thread=2 profile.out
    assert_matches stderr 'needs a profile made with --contexts=yes or --separate-threads=yes'
}

test_regions() {
    profile_paths
    assert_equal 'outer 101 1,inner 100 100' \
        "$(jq -r '[.regions[] | "\(.name) \(.totals.Allocs) \(.self.Allocs)"] | join(",")' profile.json)"
    load_profile --region='out*' --contexts profile.out
    assert_equal '101 101 2' "$(total Allocs) $(inclusive main Allocs) $(calls run)"
    assert_equal "$(total Ir)" "$(inclusive main)"
    assert_contexts_add_up
    load_profile --region=inner profile.out
    assert_equal '100 1 ' "$(total Allocs) $(calls run) $(self cheap)"
    expect_status 0 cgprof_annotate --show=Allocs --auto=no profile.out
    grep -A1 ' inner$' stdout >inner
    assert_matches inner '^ +100 .* dear '
    expect_status 2 cgprof graph --region=nothing profile.out
    assert_matches stderr "no region matches 'nothing'. The profile has: outer, inner"
}

test_a_region_in_itself_counts_once() {
    write_records '#:region 1 0 r' '#:region 2 1 s' '#:region 3 2 r' fn=f \
        '#:in-region 1' '1 1' '#:in-region 2' '1 10' '#:in-region 3' '1 100' 'totals: 111'
    load_profile in.out
    assert_equal '[["r",111,101],["s",110,10]]' "$(jq -c '[.regions[] | [.name, .totals.Ir, .self.Ir]]' profile.json)"
}

test_threads_from_contexts() {
    profile_paths
    expect_status 0 cgprof_annotate --inclusive=yes --threshold=100 --auto=no profile.out
    assert_matches stdout ' 100 +3 pool-2$'
    refute_matches stdout '\(thread\)'
    sed -i '/^#:in-thread/d' profile.out
    expect_status 0 cgprof export --thread='pool-*' -o profile.json profile.out
    assert_matches stderr 'without lines or call counts'
    assert_equal '200 200 0 ' "$(inclusive worker Allocs) $(call_field run dear .inclusive.Allocs) $(calls dear) $(self main)"
    expect_status 2 cgprof_annotate --thread=9 profile.out
    assert_matches stderr 'The profile has: 1.*, 2 pool-1, 3 pool-2'
}

test_separate_threads_give_exact_rows() {
    compile calls/records_paths.c -O0 -pthread
    expect_status 0 valgrind_tool cgprof --cgprof-out-file=profile.out --separate-threads=yes ./records_paths
    load_profile --thread=pool-2 --contexts profile.out-*
    assert_equal 'false 100 1' "$(jq .from_contexts profile.json) $(self dear Allocs) $(calls dear)"
    assert_equal 100 "$(function_field dear '.lines[] | select(.line == 16).self.Allocs')"
    assert_contexts_add_up
}

test_static_functions_of_one_name_stay_apart() {
    local file
    for file in 1 2; do
        echo "#include <stdlib.h>
            static void twin(void) { free(malloc($file)); }
            void call$file(void) { twin(); }" >$file.c
    done
    echo 'void call1(void), call2(void); int main(void) { call1(); call2(); }' >main.c
    gcc -g -fno-builtin -o twins main.c 1.c 2.c
    profile ./twins
    load_profile --contexts profile.out
    assert_equal '1 2' "$(self twin AllocBytes | sort | xargs)"
    assert_equal '1.c 1 2.c 2' "$(jq -r '.contexts[] | select(.name == "twin")
        | "\(.file[-3:]) \(.self.AllocBytes)"' profile.json | sort | xargs)"
}

test_inlined_functions_become_frames() {
    compile calls/records_tiny.c -nostdlib -static
    profile --read-inline-info=yes ./records_tiny
    local whole
    whole=$(inclusive work)
    assert_equal '' "$(self outer)"
    load_profile --inlines profile.out
    # sink++ is a load, an add and a store; inner adds a call, and leaf a return. On arm64, outer and
    # leaf first form the address.
    assert_equal "$(by_processor '3 4 8 11' '4 4 9 13')" "$(self outer) $(self inner) $(inclusive inner) $(inclusive outer)"
    assert_equal "$whole" "$(inclusive work)"
    expect_status 0 cgprof_annotate --inlines --show=Ir profile.out
    grep -A1 ' outer();' stdout >call
    assert_matches call "^ +$(by_processor 11 13) .*=> outer"
}

test_a_function_inlined_in_itself_and_also_called_counts_once() {
    write_records fn=main '1 1' cfn=g 'calls=1 9' '2 10000' \
        '#:inline 1 0 3 g' '#:inline 2 1 11 g' '#:in-inline 1' '10 10' '#:in-inline 2' '10 100' \
        cfn=g 'calls=1 9' '11 1000' \
        fn=g '10 6000' '#:inline 3 0 11 g' '#:in-inline 3' '10 5000' 'totals: 11111'
    load_profile --inlines in.out
    assert_equal '11110 11110 11111 false' "$(self g) $(inclusive g) $(inclusive main) $(function_field g .estimated)"
}

test_an_inlined_function_in_a_cycle_is_an_estimate_below_the_total() {
    write_records fn=main '1 1' '#:inline 1 0 3 g' '#:in-inline 1' '10 10' cfn=h 'calls=1 9' '11 1100' \
        fn=h '20 100' '#:inline 2 0 21 g' '#:in-inline 2' '10 1000' 'totals: 1111'
    load_profile --inlines in.out
    assert_equal '1110 true 1100' "$(inclusive g) $(function_field g .estimated) $(inclusive h)"
}

test_pruned_nodes_and_later_threads() {
    write_records fn=f '#:function 1' '1 7' '#:thread 1 main' '#:tree 1 0' '#:context 1 1 1' '#:context 2 0 2' \
        '#:tree 0 0' '#:context 1 1 4' 'totals: 7'
    load_profile --contexts in.out
    assert_equal '[["f",5,7],["(small callees)",2,2]]' "$(jq -c '[.contexts[] | [.name, .self.Ir, .inclusive.Ir]]' profile.json)"
    assert_equal '[[0,"(later threads)",4],[1,"main",3]]' "$(jq -c '[.threads[] | [.id, .name, .totals.Ir]]' profile.json)"
    sed -i '/context 2/d' in.out
    expect_status 0 cgprof export in.out
    assert_matches stderr 'contexts do not add up'
}

test_malformed_records_are_refused() {
    local record message
    while IFS='|' read -r record message; do
        write_records fn=f '#:function 1' '#:tree 1 0' "#:$record" 'totals: 0'
        expect_status 2 cgprof_annotate in.out
        assert_matches stderr "in.out:7: $message"
    done <<'CASES'
region 0 0 r|region ids start at 1
region 1 1 r|region 1 is not defined
in-region x|expected an id, found 'x'
inline 1 0 f|expected a line number
in-inline 4|inlined copy 4 is not defined
function 1|function 1 is defined twice
thread 4294967296 t|expected a thread number
tree 1 2|region 2 is not defined
context 2 1 5|expected a depth from 1 to 1, found 2
context 1 2 5|function 2 is not defined
context 1 1 5 5|there are more counts
line 0 3|line ids start at 1
line 1|expected a line number
from 1|line 1 is not defined
from -1|expected an id
in-thread|expected a thread number
in-thread 4294967296|expected a thread number
CASES
    write_records fn=f '#:line 1 3' '#:line 1 4' 'totals: 0'
    expect_status 2 cgprof_annotate in.out
    assert_matches stderr 'in.out:6: line 1 is defined twice'
    printf '%s\n' 'thread: 2' 'events: Ir' '#:in-thread 3' >in.out
    expect_status 2 cgprof_annotate in.out
    assert_matches stderr 'in.out:3: the part is of thread 2 alone'
}

# assert_opens_whole VERSION RECORD...: the records are those that format 1 lacks.
assert_opens_whole() {
    local fixture=$SOURCE/tests/fixtures/format-$1.out record
    for record in "format $1" open region in-region inline in-inline function thread tree context object heap heap-line heap-site "${@:2}"; do
        assert_matches "$fixture" "^#:$record( |$)"
    done
    expect_status 0 cgprof export --inlines -o profile.json "$fixture"
    assert_equal '' "$(cat stderr)"
    assert_equal "$(stock_totals "$fixture" Ir)" "$(total Ir)"
    assert_equal '11 1 2' "$(inclusive outer) $(calls work) $(calls leaf)"
    load_profile --contexts "$fixture"
    assert_equal '[["load","parse it"],[1],["(below main)","work","leaf","malloc","free"],124]' \
        "$(jq -c '[[.regions[].name], [.threads[].id], [.contexts[].name], .heap.totals.bytes]' profile.json)"
    assert_contexts_add_up
}

test_format_1_opens_whole() {
    assert_opens_whole 1
}

test_format_2_opens_whole() {
    assert_opens_whole 2 line from in-thread
}
