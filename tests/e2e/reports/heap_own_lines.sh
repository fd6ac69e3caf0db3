# The heap by own lines, against the sizes that programs state and against heaptrack's stacks.
# shellcheck shell=bash

# line_of SOURCE TEXT
line_of() {
    grep -nF -- "$2" "$PROGRAMS/heap/$1" | cut -d: -f1
}

# Prints "LINE BYTES" for each own line of profile.json.
own_bytes() {
    jq -r '.heap.own_lines[] | select(.own == "exact") | "\(.line) \(.bytes)"' profile.json | sort -n
}

# stated_bytes SOURCE: the same, from its comments.
stated_bytes() {
    grep -n '// bytes: ' "$PROGRAMS/heap/$1" | sed 's/:.*bytes://'
}

assert_lines_add_up() {
    assert_equal true "$(jq '.heap | [.own_lines, .lines, [.totals]] |
        map([(map(.bytes) | add), (map(.peak_bytes) | add), (map(.blocks) | add)]) | unique | length == 1' profile.json)"
}

test_containers_are_charged_to_the_lines_that_use_them() {
    local compiler level
    for compiler in g++ clang++; do
        for level in -O0 -O2; do
            "$compiler" -g "$level" -o program "$PROGRAMS/heap/own_lines.cpp"
            profile --cache-sim=no ./program
            assert_equal "$(stated_bytes own_lines.cpp)" "$(own_bytes)" "$compiler $level"
            assert_lines_add_up
            expect_status 0 cgprof_annotate --heap profile.out
            assert_matches stdout "^own_lines.cpp:$(line_of own_lines.cpp 'items(count)') in store::fill: "
            assert_matches stdout "8,188 bytes through std::vector::push_back from main \(own_lines.cpp:$(line_of own_lines.cpp ' grow();')\)$"
            assert_matches stdout '900 bytes through .*basic_string from std::for_each < call_back '
        done
    done
    assert_equal false "$(jq '.heap | has("contexts")' profile.json)" 'without --contexts'
    assert_equal '' "$(jq -r '.heap.lines[] | select(.bytes == 8188 and (.file | endswith(".cpp")))' profile.json)" 'the allocating lines'
}

test_rust_collections_are_charged_to_the_lines_that_use_them() {
    need rustc
    local level table
    table=$(line_of own_lines.rs 'grows a table')
    for level in 0 2; do
        rustc_with_black_box -g --edition 2021 -Copt-level=$level -o program "$PROGRAMS/heap/own_lines.rs"
        profile --cache-sim=no ./program
        assert_equal "$(stated_bytes own_lines.rs)" "$(own_bytes | grep -v "^$table ")" "level $level"
        assert_between 16000 100000 "$(own_bytes | sed -n "s/^$table //p")" 'the table'
        assert_lines_add_up
    done
}

test_own_lines_agree_with_heaptrack() {
    need heaptrack
    g++ -g -O2 -o program "$PROGRAMS/heap/own_lines.cpp"
    expect_status 0 heaptrack -o recorded ./program
    zstdcat recorded.* | awk -v own=own_lines.cpp -f "$SOURCE/tests/compare/heaptrack.awk" |
        sed 's/.*://' | sort -n >theirs
    profile --cache-sim=no ./program
    assert_equal 6 "$(wc -l <theirs)" lines
    assert_equal "$(cat theirs)" "$(own_bytes)"
}

test_library_and_hide_choose_the_frames() {
    compile heap/own_lines.cpp
    profile --cache-sim=no ./own_lines
    expect_status 0 cgprof_annotate --heap --hide=main profile.out
    assert_matches stdout '8,188 bytes through std::vector::push_back$'
    assert_matches stdout '^own_lines.cpp:[0-9]+ in main: '
    expect_status 0 cgprof_annotate --heap --library=own_lines.cpp profile.out
    assert_matches stdout '^new_allocator.h:[0-9]+ in '
    refute_matches stdout 'bytes through|own line unknown|\.cpp:[0-9]+\)'
}

test_a_site_without_callers_is_marked() {
    compile heap/own_lines.cpp -O0
    profile --cache-sim=no --contexts=no ./own_lines
    assert_equal '' "$(own_bytes)"
    assert_lines_add_up
    expect_status 0 cgprof_annotate --heap profile.out
    assert_matches stdout '^new_allocator.h:[0-9]+ \(own line unknown\) in '
}

# tree_profile RECORD...: main and copy are own functions 1 and 2, with the lines 1 to 3; clone and
# node are library functions 3 and 4, with the lines 4 and 5. Heap line 1 is in node.
tree_profile() {
    printf '%s\n' 'events: Ir' '#:format 2' fl=a.c fn=main '#:function 1' '#:line 1 10' '10 1' \
        fn=copy '#:function 2' '#:line 2 20' '#:line 3 30' fl=/usr/include/tree.h fn=clone '#:function 3' \
        '#:line 4 40' fn=node '#:function 4' '#:line 5 50' '#:tree 1 0' '#:context 1 1 1' "$@" 'totals: 1' >in.out
    load_profile in.out
    jq -r '[.heap.own_lines[] | "\(.line) \(.own) \(.bytes)"] | join(", ")' profile.json
}

test_pruned_and_collapsed_contexts_are_marked() {
    local heap=('#:heap 0 1 0' '#:heap-line 1 4 50 /usr/include/tree.h') rest='0 0 0 0 0 0 0 0 0 0 0'
    assert_equal '50 unknown 8' \
        "$(tree_profile '#:from 1' '#:context 2 3' '#:context 3 0' "${heap[@]}" "#:heap-site 1 1 0 3 1 8 $rest")"
    # main > copy:20 > clone > node > copy:LINE > clone, whose call of node goes back to the first.
    local line expected
    while read -r line expected; do
        assert_equal "20 $expected 8" "$(tree_profile '#:from 1' '#:context 2 2' '#:from 2' '#:context 3 3' \
            '#:from 4' '#:context 4 4' '#:from 5' '#:context 5 2' "#:from $line" '#:context 6 3' \
            "${heap[@]}" "#:heap-site 1 1 0 4 1 8 $rest")"
    done <<<$'2 exact\n3 recursion'
    expect_status 0 cgprof_annotate --heap in.out
    assert_matches stdout '^a.c:20 \(or another line of its recursion\) in copy'
}

test_an_inlined_wrapper_matches_with_or_without_its_scope() {
    compile heap/inlined_wrapper.cpp
    local pattern
    for pattern in take 'take<5>' 'ta*' pool::Source::take; do
        profile --cache-sim=no "--alloc-fn=$pattern" ./inlined_wrapper
        assert_equal "$(line_of inlined_wrapper.cpp 'the caller')" \
            "$(jq '.heap.lines[] | select(.bytes == 40) | .line' profile.json)" "$pattern"
    done
}
