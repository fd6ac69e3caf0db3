# annotate --data and its kin, on programs whose answers are known.
# shellcheck shell=bash

SAMPLES=$PROGRAMS/reports/data

# patterns COMPILER FLAG...: profiles patterns.c.
patterns() {
    "$@" -g -pthread -I"$SOURCE/include" -o patterns "$SAMPLES/patterns.c"
    profile --data=yes ./patterns
}

# line_of COMMENT
line_of() {
    echo "patterns.c:$(grep -nF "/* $1 */" "$SAMPLES/patterns.c" | cut -d: -f1)"
}

# Prints "KIND OBJECT TYPE HOT_FIELDS" for each finding in profile.json.
findings() {
    jq -r '.data.objects[] | . as $object | .findings[] |
        [.kind, $object.name, $object.type, ($object.fields[] | select(.heat == "hot").name)] | join(" ")' profile.json
}

# assert_finding REGION FINDING TEXT_REGEX: and none in the mended region.
assert_finding() {
    load_profile --region="mended-$1" profile.out
    assert_equal "" "$(findings)" "mended $1"
    load_profile --region="$1" profile.out
    assert_equal "$2" "$(findings)" "$1"
    jq -r '.data.objects[].findings[].text' profile.json >finding
    assert_matches finding "$3"
}

assert_objects_add_up() {
    assert_equal "$(jq -c '.totals | [.Dr, .Dw, .D1mr, .D1mw, .DLmr, .DLmw]' profile.json)" \
        "$(jq -c '[.data.objects[].cost | [.Dr, .Dw, .D1mr, .D1mw, .DLmr, .DLmw]] | transpose | map(add)' profile.json)"
}

assert_patterns_found() {
    patterns "$@"
    assert_objects_add_up
    assert_finding structs "cold-fields $(line_of 'allocates particles') Particle x vx" \
        '^.Particle.: 8 of each 64 bytes fetched are used; .x. and .vx. take 100%'
    assert_objects_add_up
    # Four rounds over 8,192 particles, each of which reads and writes x, and reads vx.
    assert_equal "[[0,32768,32768],[12,32768,0]]" \
        "$(jq -c '.data.objects[0].fields | map(select(.heat != "cold") | [.offset, .cost.Dr, .cost.Dw])' profile.json)"
    local body
    body=$(line_of 'moves particles' | cut -d: -f2)
    # For arm64, clang -O2 gives the whole loop the line of its head.
    assert_between $((body - $(by_processor 0 1))) "$body" "$(jq '.data.objects[0].lines[0].line' profile.json)"
    assert_finding columns "stride $(line_of 'allocates table') int" "$(line_of 'walks columns') steps by 400 bytes.* 4 of each 64"
    assert_finding power-of-two "conflict $(line_of 'allocates image') int" 'conflicts.*steps by 4,096 bytes'
    assert_finding chase "pointer-chase $(line_of 'allocates nodes') Node next value" 'the pointer .next. is hot'
    assert_finding hot-and-cold "cold-fields $(line_of 'allocates accounts') Account key balance" 'lie in 2 cache lines'
    assert_finding filling "never-read $(line_of 'allocates scratch') char" '100% of its 1,31[0-9,]+ bytes are never read'
    assert_finding false-sharing "false-sharing counters Counters produced consumed" \
        "thread 1 writes .counters.produced. 32,768 times at $(line_of counts), and thread 2 writes .counters.consumed."
    assert_equal counters "$(jq -r '.data.objects[] | select(.false_sharing).name' profile.json)"
    load_profile --region=true-sharing profile.out
    assert_equal "true-sharing total long" "$(findings | sed 's/long int/long/')"
}

test_patterns_in_c() {
    assert_patterns_found gcc -O0
    assert_patterns_found gcc -O2
    assert_patterns_found clang -O2
}

test_patterns_in_cpp() {
    assert_patterns_found clang++ -xc++ -O0
    assert_patterns_found g++ -O0
    assert_patterns_found g++ -O2
}

# assert_stated_types SOURCE WHAT: as its comments give them.
assert_stated_types() {
    local line pattern type
    while IFS=: read -r line pattern; do
        type=$(jq -r --arg name "$1:$line" '.data.objects[] | select(.name == $name).type' profile.json)
        [[ $type =~ $pattern ]] || fail "$2: line $line has the type '$type'"
    done < <(grep -n '// type: ' "$SAMPLES/$1" | sed 's/:.*type: /:/')
}

test_containers_give_their_elements() {
    local compiler level
    for compiler in g++ clang++; do
        for level in -O0 -O2; do
            "$compiler" -g "$level" -o program "$SAMPLES/containers.cpp"
            profile --data=yes ./program
            assert_stated_types containers.cpp "$compiler $level"
            assert_equal "0 vptr, 8 id, 12 visible|layer, 16 centre.x, 24 centre.y, 32 real|whole, 40 sides" \
                "$(jq -r 'first(.data.objects[] | select(.type == "Shape")).fields |
                    map("\(.offset) \(.name | sub("_vptr.*"; "vptr") | sub("layer.visible"; "visible|layer"))") | join(", ")' profile.json)"
            assert_equal _M_storage.second.y "$(jq -r '.data.objects[] | select(.type // "" | test("^_Rb")).fields[-1].name' profile.json)"
        done
    done
}

test_a_map_s_nodes_are_a_chase_and_have_no_fields_to_move() {
    cat >map.cpp <<'END'
#include <map>
int main()
{
    std::map<int, double> index;
    for (int i = 0; i < 8000; i++)
        index[i * i % 16001] = i;
    return index.count(-1);
}
END
    g++ -g -O2 -o map map.cpp
    profile --data=yes ./map
    assert_equal pointer-chase "$(jq -r '.data.objects[].findings[].kind' profile.json)"
    assert_matches profile.json 'a container without nodes'
}

test_rust_vectors_and_boxes() {
    need rustc
    local level
    for level in 0 2; do
        rustc_with_black_box -g --edition 2021 -Awarnings -Copt-level=$level -o program "$SAMPLES/particles.rs"
        profile --data=yes ./program
        assert_stated_types particles.rs "level $level"
        findings >found
        assert_matches found '^cold-fields particles.rs:[0-9]+ Particle x vx$'
        profile --data=yes ./program mended
        assert_equal "" "$(findings)"
    done
}

test_a_type_has_to_fit() {
    local level
    for level in -O0 -O2; do
        gcc -g $level -o program "$SAMPLES/casts.c"
        profile --data=yes ./program
        assert_stated_types casts.c $level
        assert_equal '["stride",128,"+40"]' \
            "$(jq -c '.data.objects[0].layouts[0] | [.source, .size, .fields[0].name]' profile.json)"
    done
}

test_pointers_from_globals_type_the_fields_of_an_arena() {
    local build
    for build in 'gcc -O0' 'gcc -O2' 'clang -O2 -fno-unroll-loops -fno-vectorize'; do
        $build -g -o program "$SAMPLES/arena.c"
        profile --data=yes ./program
        assert_equal '["Range",8192,"low","high"]' "$(jq -c '.data.objects[0].layouts[0] |
            [.type, ([.fields[].cost.Dr] | add), (.fields[] | select(.heat == "hot").name)]' profile.json)" "$build"
    done
}

test_the_halves_of_an_arm64_pair_keep_their_offsets() {
    # The seed's loop over a block, with a second record of its instruction one access further on.
    awk '{ print } /^#:data-use 1 / && !done++ { $10 += $9; $11 += $9; NF = 16; print }' \
        "$SOURCE/tests/fuzz/seeds/data.out" >x86-64.out
    sed '/^creator/a desc: Architecture: arm64' x86-64.out >arm64.out
    cgprof export --to=callgrind -o copy.out arm64.out
    local layout='.data.objects[] | select(.kind == "heap").layouts[0] | [.size, .fields[].name] | join(" ")'
    assert_equal '64 +0 +4' "$(cgprof export arm64.out | jq -r "$layout")"
    assert_equal '64 +0 +4' "$(cgprof export copy.out | jq -r "$layout")"
    assert_equal '4 +0' "$(cgprof export x86-64.out | jq -r "$layout")" 'an unrolled loop'
}

test_the_report_and_a_binary_that_is_gone() {
    patterns gcc -O2
    cgprof annotate profile.out >report
    assert_matches report 'see cgprof annotate --data'
    cgprof annotate --data --region=structs profile.out >report
    assert_matches report '^1\. .Particle.: 8 of each 64'
    assert_matches report '^ +0  \|####\.{8}####\.{48}\|$'
    assert_matches report '^ +12 +4 +32,768 .* vx: float$'
    gcc -g -O1 -pthread -I"$SOURCE/include" -o patterns "$SAMPLES/patterns.c"
    cgprof annotate --data --region=structs profile.out >report
    assert_matches report '^Warning: no types from .*patterns: it has been rebuilt'
    assert_matches report '.\+0. and .\+12. of each 64 bytes take 100%'
    refute_matches report 'Type Particle'
    rm patterns
    load_profile profile.out
    assert_equal "0 true" "$(jq -r '.data | "\(.typed_misses) \(.warnings[0] | test("No such file"))"' profile.json)"
}

test_a_profile_without_data_says_how_to_get_some() {
    local plain=$SOURCE/tests/fixtures/format-2.out
    expect_status 2 cgprof annotate --data "$plain"
    assert_matches stderr 'cgprof run --data=yes'
    cgprof annotate "$plain" >report
    refute_matches report '--data'
    assert_equal false "$(cgprof export "$plain" | jq 'has("data")')"
    assert_equal false "$(cgprof diff --format=json "$plain" "$plain" | jq 'has("data")')"
}

# The figures that no file order changes.
data_of() {
    cgprof export "$@" | jq -S '.data.objects | map(del(.lines, .offset_counts, .sharing)) | sort_by(.name, .cost.Dr)'
}

test_filters_exports_and_merges() {
    patterns gcc -O2
    local filter
    for filter in --thread=2 --focus=follow --ignore=main --part=1 --hide=follow --inlines; do
        load_profile "$filter" profile.out
        assert_equal "$(jq '.totals | .D1mr + .D1mw > 0' profile.json)" true
        [[ $filter == --[fi][og]* ]] || assert_objects_add_up
        cgprof export --to=callgrind "$filter" profile.out -o filtered.out
        assert_equal "$(jq -c .data.cost profile.json)" "$(cgprof export filtered.out | jq -c .data.cost)" "$filter"
    done
    load_profile --focus=follow profile.out
    assert_equal "$(line_of 'allocates nodes') $((2 * 4 * 2 * 16384))" "$(jq -r '.data.objects[0] | "\(.name) \(.cost.Dr)"' profile.json)"

    cgprof export --to=callgrind profile.out -o copy.out
    assert_equal "$(data_of profile.out)" "$(data_of copy.out)"
    cgprof merge -o twice.out -r 1.5 profile.out -r 0.5 profile.out
    assert_equal "$(data_of profile.out profile.out | jq -c 'map([.name, .type, .cost, .causes, .used_bytes, .fields])')" \
        "$(data_of twice.out | jq -c 'map([.name, .type, .cost, .causes, .used_bytes, .fields])')"
    load_profile twice.out
    assert_objects_add_up

    mv profile.out with.out
    profile ./patterns
    cgprof annotate --data with.out profile.out >report
    assert_matches report '^Warning: the objects have 50% of the accesses, since not every run had --data=yes'
}

test_diff_pairs_objects_whose_lines_have_moved() {
    patterns gcc -O2
    mv profile.out old.out
    { echo && sed 's/char name\[40\]/char name[8]/' "$SAMPLES/patterns.c"; } >patterns.c
    gcc -g -O2 -pthread -I"$SOURCE/include" -o patterns patterns.c
    profile --data=yes ./patterns
    local old
    old=$(line_of 'allocates particles')
    cgprof diff --region=structs old.out profile.out >report
    grep -A2 '^Data objects' report >objects
    assert_matches objects "^ +32,76[0-9] +16,3[0-9]+ +-16,3[0-9]+ .* patterns.c:$((${old#*:} + 1)) \(was ${old#*:}\)"
    assert_between 32760 32768 "$(cgprof diff --region=structs --format=json old.out profile.out | jq '.data[0].costs.D1miss.old')"
}

test_stalls_rank_the_objects() {
    patterns gcc -O2
    profile --data=yes --cycle-sim=yes ./patterns
    assert_equal true "$(jq '[.data.objects[].cost.StallMem] | .[0] > 0 and . == (sort | reverse)' profile.json)"
    cgprof annotate --data profile.out >report
    assert_matches report '^-- Objects, by StallMem'
}

test_bad_records_are_refused() {
    local seed=$SOURCE/tests/fuzz/seeds/data.out edit message
    expect_status 0 cgprof annotate --data "$seed"
    assert_matches stdout 'false sharing of 1 cache line; thread 1 writes .pair\+0.'
    while IFS='|' read -r edit message; do
        sed "$edit" "$seed" >bad.out
        expect_status 2 cgprof annotate --data bad.out
        assert_matches stderr "bad.out:[0-9]+: .*$message"
    done <<'END'
s/^#:data 64/#:data 48/|not a power of two
/^#:data 64/d|comes before the data record
s/^#:data-use 1 /#:data-use 9 /|data object 9 is not defined
s/^#:data-use 1 /#:data-use 0 /|needs a data object
s/^#:data-stack 3/#:data-stack 1/|data object 1 is defined twice
s/^#:data-heap 1 1 1 0 1/#:data-heap 1 1 1 0 7/|context 7 is not defined
s/ 4 0 960 64 / 4 990 960 64 /|lowest offset is above the highest
s/^#:data-offsets 1 .*/& 1*2000/|more than 1024 counts
/^#:data-shared/d|before any shared line
s/^#:data-writer.*/& 5/|expected the end of the record
END
}
