# --cycle-sim=yes in the tool. `./dev bench cycles` compares it with native time.
# shellcheck shell=bash

test_loops_take_their_published_latencies() {
    compile latencies.s
    profile --cycle-sim=yes --core="$(by_processor zen4 neoverse-n1)" ./latencies
    local name cycles cause count=0
    while read -r name cycles cause; do
        assert_near $((cycles * 10000)) "$(inclusive "$name" Cycles)" $((cycles * 500 + 2000)) "$name"
        ((3 * $(inclusive "$name" "$cause") > cycles * 10000)) || fail "$name does not wait for $cause"
        count=$((count + 1))
    done < <(sed -n 's/^LOOP \([a-z_]*\),.*[#/] /\1 /p' "$ASSEMBLY/latencies.s")
    assert_equal "$(by_processor 18 16)" $count loops
}

test_branches_misses_and_faults_are_charged_where_they_happen() {
    compile counts/stalls.c -static
    profile --cycle-sim=yes ./stalls
    assert_equal 40000 "$(self by_chance Branches)"
    assert_near 10000 "$(self by_chance Mispredicts)" 500
    assert_between 0 200 "$(self by_pattern Mispredicts)"
    ((3 * $(self by_chance StallBranch) > 2 * $(self by_chance Cycles))) || fail "too few stalls for branches"
    (($(self scattered Cycles) > 2 * $(self in_order Cycles))) || fail "a list in order is not prefetched"
    ((3 * $(self scattered MemChain) > 2 * $(self scattered Cycles))) || fail "too few stalls for the chase"
    assert_equal "$(self scattered)" "$(self in_order)" instructions
    local fault=4500
    assert_near $((100 * fault)) "$(self touch_new MemFault)" 1
    assert_near $((100 * fault)) "$(self touch_given_back MemFault)" 1
    assert_equal '0 0' "$(self touch_again MemFault) $(self touch_moved MemFault)"
}

test_memory_that_was_touched_unseen_does_not_fault() {
    compile counts/stalls.c -static
    profile --cycle-sim=yes --instr-atstart=no --region=touch_again ./stalls
    assert_equal 0 "$(total MemFault)"
    assert_between 100 100000 "$(total Cycles)"
}

# costs_of OPTION... PROGRAM: those of every function, without the model's.
costs_of() {
    profile --deterministic=yes --branch-sim=yes "$@"
    jq -c '.functions[] | [.name, .calls, (.self, .inclusive | to_entries[:17])]' profile.json | sort
}

test_no_other_event_moves() {
    compile calls/unwinding.cpp -O2
    costs_of ./unwinding >without
    refute_matches profile.out 'Cycle|cycle-sim'
    costs_of --cycle-sim=yes ./unwinding | diff without -
    assert_consistent
    assert_matches profile.out '^desc: Cycle model: generic, version 1$'
    assert_matches stderr 'Cycles: +[0-9,]+ '
    jq -e 'all(.functions[].self; .Cycles >= .StallFront + .StallBranch + .StallMem + .StallCore and
        .StallMem >= .MemChain + .MemStream + .MemTlb + .MemForward + .MemFault)' profile.json
}

test_cycles_depend_on_no_other_setting() {
    compile calls/unwinding.cpp -O2
    local option
    profile --deterministic=yes --cycle-sim=yes ./unwinding
    local -r expected=$(total Cycles)
    for option in --backend=portable --cache-sim=no --D1=1024,2,64 --skip-plt=no '--fn-skip=_Unwind_*' \
        --contexts=no --dump-instr=yes; do
        profile --deterministic=yes --cycle-sim=yes "$option" ./unwinding
        assert_equal "$expected" "$(total Cycles)" "with $option"
    done
    profile --deterministic=yes --cycle-sim=yes --core=golden-cove ./unwinding
    [[ $(total Cycles) != "$expected" ]] || fail "the core makes no difference"
    assert_matches profile.out '^desc: Cycle model: golden-cove, version 1$'
}

test_cycles_repeat_with_threads() {
    # shellcheck source=tests/e2e/tool/repeats.bash
    . "$SOURCE/tests/e2e/tool/repeats.bash"
    # shellcheck source=tests/threaded.sh
    . "$SOURCE/tests/threaded.sh"
    prepare_threaded stealing 1
    assert_repeats --cycle-sim=yes "${threaded_options[@]}" "${threaded[@]}"
    assert_consistent
}

test_a_wrong_core_is_refused() {
    expect_status 2 valgrind_tool cgprof --cycle-sim=yes --core=z80 true
    assert_matches stderr 'must be generic, zen4, golden-cove or neoverse-n1'
    expect_status 2 valgrind_tool cgprof --core=zen4 true
    assert_matches stderr 'needs --cycle-sim=yes'
}
