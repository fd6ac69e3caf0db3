# Instruction and cache counts, against known counts and against cachegrind and callgrind.
# shellcheck shell=bash

CACHES=("--I1=32768,8,64" "--D1=32768,8,64" "--LL=8388608,16,64")

# Prints "LINE COUNT..." for each line, from an assembly file's comments or from the profile.
commented_counts() {
    grep -nE '^[^#/].* (#|//) [0-9]' "$ASSEMBLY/$1" | sed -E 's@:.* (#|//) ([0-9]+( [0-9]+)*).*@ \2@'
}

profiled_counts() {
    jq -r "[.functions[].lines[]] | sort_by(.line)[] | [.line, (.self | $1)] | join(\" \")" profile.json
}

test_assembly_has_its_known_count_on_every_line() {
    compile loop.s
    local cache_sim
    for cache_sim in yes no; do
        profile --cache-sim=$cache_sim ./loop
        diff <(commented_counts loop.s) <(profiled_counts .Ir)
        refute_matches stderr WARNING
        assert_equal 5487 "$(total Ir)"
        assert_equal "250 1065" "$(calls leaf) $(inclusive leaf)"
        assert_consistent
    done
}

test_every_kind_of_access_is_counted_and_simulated() {
    compile accesses.s
    profile ./accesses
    diff <(commented_counts accesses.s) <(profiled_counts '.Dr, .Dw, .D1mr, .D1mw')
}

test_instructions_have_the_addresses_of_objdump() {
    compile loop.s
    profile --dump-instr=yes --compress-pos=no ./loop
    assert_matches profile.out '^positions: instr line$'
    diff <(objdump -d --no-show-raw-insn loop | sed -nE 's/^ +([0-9a-f]+):.*/0x\1/p') \
        <(grep -o '^0x[0-9a-f]*' profile.out | sort -u)
}

test_default_caches_agree_with_cachegrind() {
    compile counts/churn.c -static
    assert_same_as_cachegrind ./churn "${CACHES[@]}"
}

test_other_caches_agree_with_cachegrind() {
    compile counts/churn.c -static
    assert_same_as_cachegrind ./churn --I1=1024,4,64 --D1=49152,12,64 --LL=524288,2,128
    assert_same_as_cachegrind ./churn --I1=512,1,32 --D1=2048,16,128 --LL=393216,3,64
    assert_same_as_cachegrind ./churn --I1=256,1,64 --D1=512,2,64 --LL=4194304,16,64
}

test_a_dynamic_cxx_program_agrees_with_cachegrind() {
    compile calls/unwinding.cpp -O2
    assert_same_as_cachegrind ./unwinding "${CACHES[@]}"
    assert_between 200 2000 "$(<compared)" functions
}

test_one_event_too_many_differs_from_cachegrind() {
    compile "$(by_processor accesses.s loop.s)" -o program
    assert_same_as_cachegrind ./program "${CACHES[@]}"
    local column
    for column in {2..14}; do
        awk -v column="$column" '/^[0-9]/ && !done++ { $column++ } 1' peer.out >changed.out
        expect_status 1 "$SOURCE/tests/compare/cachegrind" functions profile.out changed.out
        assert_matches stderr ": $(awk -v column="$column" '$1 == "events:" { print $column }' peer.out) is "
    done
}

test_impossible_caches_are_refused() {
    local option
    for option in --D1=32768,8,48:'line size' --D1=32768,8,8:'line size' --I1=32768,0,64:ways \
        --LL=3000000,16,64:sets --D1=64,1,64:size --LL=99999999999999999999,8,64:SIZE,WAYS \
        --I1=32768,8:SIZE,WAYS --D1=-1,8,64:SIZE,WAYS; do
        expect_status 2 valgrind_tool cgprof "${option%:*}" true
        assert_matches stderr "${option%:*}: .*${option#*:}"
    done
}

test_swap_agrees_with_callgrind() {
    only_on amd64 'elsewhere callgrind takes each branch for a call'
    gcc -g -Og -fno-builtin -o swap "$SOURCE/examples/swap.c"
    profile ./swap
    assert_consistent
    local name ours=() names=(swap_fixed swap_vla swap_heap insertion_sort main malloc free _int_free)
    for name in "${names[@]}"; do
        ours+=("$name $(self "$name") $(calls "$name")")
    done
    expect_status 0 valgrind_tool callgrind --callgrind-out-file=peer.out ./swap
    load_profile peer.out
    diff <(printf '%s\n' "${ours[@]}") \
        <(for name in "${names[@]}"; do echo "$name $(self "$name") $(calls "$name")"; done)
}

test_inclusive_cost_is_self_plus_calls_for_every_event() {
    compile heap/allocators.c
    profile --branch-sim=yes ./allocators
    jq -e '.events as $events | [.functions[] | select(.name | test("^(main$|use_)")) as $f | $events[]
           | $f.inclusive[.] == $f.self[.] + ([$f.callees[].inclusive[.]] | add)]
           | length == 6 * 17 and all' profile.json
}

test_a_block_that_dc_zva_clears_is_written() {
    only_on arm64 'dc zva'
    compile zeroing.s
    "$VALGRIND" -q --tool=none ./zeroing || skip 'this Valgrind has no dc zva'
    assert_same_as_cachegrind ./zeroing "${CACHES[@]}"
    assert_equal 64 "$(total D1mw)"
}

test_a_division_by_zero_ends_the_count() {
    only_on amd64 'a division that traps'
    local flags cache_sim
    for flags in -g -Wa,--defsym,QUOTIENT_ONLY=1; do
        compile divide.s $flags
        for cache_sim in yes no; do
            expect_status 136 valgrind_tool cgprof --cgprof-out-file=profile.out \
                --cache-sim=$cache_sim ./divide
            assert_equal 5 "$(stock_totals profile.out Ir)" "Ir with $flags, --cache-sim=$cache_sim"
        done
    done
}
