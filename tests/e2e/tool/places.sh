# What format 2 adds: whole paths in a recursion, the places of calls, and each thread's lines.
# shellcheck shell=bash

# profile_grammar THREADS [OPTIONS...]
profile_grammar() {
    compile calls/grammar.c -O0 -static -pthread
    profile "${@:2}" ./grammar "$1"
}

# The inclusive Ir of the functions of grammar.c and of their calls, and which are estimates.
inclusive_costs() {
    cgprof export "$@" | jq -r '.functions[] | select(.file | endswith("grammar.c"))
        | "\(.name) \(.inclusive.Ir) \(.estimated)",
          "\(.name) > " + (.callees[] | select(.inclusive.Ir > 0) | "\(.name) \(.inclusive.Ir)")' | sort
}

# Every function's figures, with its lines and calls.
all_rows() {
    cgprof export "$@" | jq -S '[.from_contexts, .totals, .functions] | walk(if type == "array" then sort else . end)'
}

# counts WEIGHT FILE
counts() {
    awk -f "$SOURCE/tests/e2e/commands/every_count.awk" weight="$1" "$2" | sort
}

test_focus_keeps_all_of_a_function_in_a_cycle() {
    profile_grammar 0
    local name
    for name in value list pair scan; do
        expect_status 0 cgprof export --focus=$name profile.out
        assert_equal "$(inclusive $name)" "$(jq .totals.Ir stdout)" "--focus=$name"
        assert_equal '' "$(<stderr)"
    done
    assert_between 98 99 $((100 * $(inclusive list) / $(total Ir))) 'the share of list'
}

test_a_function_twice_on_a_path_counts_once() {
    profile_grammar 0
    assert_matches <(cgprof export --to=folded profile.out) ';value;list;value;.*scan '
    inclusive_costs profile.out >expected
    inclusive_costs --focus=main profile.out | diff expected -
    load_profile --hide=list profile.out
    assert_equal "$(inclusive pair) false" "$(call_field value pair .inclusive.Ir) $(function_field pair .estimated)"
    load_profile --hide=pair profile.out
    assert_equal 0 "$(call_field list value .inclusive.Ir)" 'a recursive call through hidden code'
}

test_threads_have_the_rows_that_separate_threads_give() {
    profile_grammar 2 --cache-sim=no
    expect_status 0 valgrind_tool cgprof --cgprof-out-file=apart --cache-sim=no --separate-threads=yes ./grammar 2
    local own='[.functions[] | select(.name | test("^(parse|value|list|pair|keep|scan)$"))
        | [.name, .calls, .self.Ir, .lines]] | sort' thread option
    for thread in 1 3; do
        for option in --to=json --inlines; do
            expect_status 0 cgprof export --thread=$thread $option profile.out
            assert_equal '' "$(<stderr)"
            diff <(cgprof export --thread=$thread $option apart-* | jq "$own") <(jq "$own" stdout)
        done
    done
    local sum
    sum=$(jq '.threads[] | select(.id == 3).totals.Ir' profile.json)
    load_profile --thread=3 --inlines profile.out
    assert_equal "6 1 $sum $sum" "$(calls scan) $(self keep Allocs) $(total Ir) $(jq '.threads[].totals.Ir' profile.json)"
}

test_threads_that_share_lines_come_from_their_contexts() {
    profile_grammar 65
    inclusive_costs --thread=64 profile.out >expected 2>stderr
    assert_equal '' "$(<stderr)"
    inclusive_costs --thread=65 profile.out 2>stderr | diff expected -
    assert_matches stderr 'without lines or call counts'
}

test_lines_that_a_merge_has_of_some_runs_only_are_not_taken_for_all() {
    profile_grammar 1
    grep -Ev '^#:(in-thread|line|from) ' profile.out | sed 's/^#:format 2/#:format 1/' >old.out
    cgprof merge -o merged.out old.out profile.out
    assert_equal '#:format 1' "$(grep '^#:format' merged.out)"
    load_profile --thread=2 profile.out
    local once
    once=$(total Ir)
    load_profile --thread=2 merged.out
    assert_equal "$((2 * once)) true true" "$(total Ir) $(jq .from_contexts profile.json) $(function_field list .estimated)"
}

test_merges_and_exports_keep_places_and_threads() {
    profile_grammar 2 --heap=yes
    counts 3 profile.out >expected
    assert_matches expected '^heap [^;]* pair [^;]*grammar.c:21 keep 16 '
    assert_matches expected '^context 3 .*grammar.c:29\)[^;]* pair;[^;]*:21 keep [^;]*:16\)[^;]* malloc Ir'
    cgprof export --to=callgrind -o copy.out profile.out
    cgprof merge -o merged.out -r 2 profile.out -r 1 copy.out
    counts 3 copy.out | diff expected -
    counts 1 merged.out | diff expected -
    assert_equal '#:format 2' "$(grep -h '^#:format' copy.out merged.out | uniq)"
    diff <(all_rows --thread=2 profile.out) <(all_rows --thread=2 copy.out)
    diff <(all_rows --thread=2 profile.out{,,}) <(all_rows --thread=2 merged.out)
    cgprof merge -o rounded.out -r 0.37 profile.out
    assert_equal false "$(cgprof export --thread=2 rounded.out | jq .from_contexts)"
}

test_a_merge_of_separate_threads_keeps_places() {
    compile calls/grammar.c -O0 -static -pthread
    cgprof run -q -o apart.out --separate-threads=yes --combine-dumps=yes --heap=yes ./grammar 2
    cgprof merge -o merged.out apart.out
    assert_equal 3 "$(grep -c '^thread:' merged.out)"
    diff <(counts 1 apart.out) <(counts 1 merged.out)
}

test_what_has_no_places_is_written_as_format_1() {
    local fixtures=$SOURCE/tests/fixtures
    echo 'a;b 1' >stacks
    assert_equal '#:format 1' "$({
        cgprof export --to=callgrind "$fixtures/format-1.out"
        cgprof export --to=callgrind --focus=work "$fixtures/format-2.out"
        cgprof export --to=callgrind stacks
    } | grep '^#:format' | uniq)"
}
