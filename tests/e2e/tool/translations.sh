# The tool's own machine code inside VEX's: the program must behave, and count, as without it.
# shellcheck shell=bash

test_the_program_computes_what_it_does_alone() {
    only_on amd64 'the native back end'
    compile amd64/translations.c -static
    ./translations all >expected
    assert_matches expected '^1 1 2 2 2 3 3 3 4 $'
    local option
    for option in --cache-sim=yes --cache-sim=no --D1=2048,16,128 --smc-check=none; do
        profile "$option" ./translations all
        diff expected stdout
    done
}

test_a_translation_finds_what_the_one_before_has_left_unwritten() {
    only_on amd64 'the native back end'
    compile amd64/chaining.c -static
    ./chaining >expected
    assert_equal ' 1 2 0 1 0 0 0| 5 2 0 1 1 0 0| 1 3 0 0 0 1 1' "$(sed -n '1p;3p;6p' expected | paste -sd '|')"
    local option
    for option in --cache-sim=no --smc-check=none; do
        profile $option ./chaining
        diff expected stdout
    done
    mv profile.out native.out
    profile --smc-check=none --backend=portable ./chaining
    "$SOURCE/tests/compare/profiles" native.out profile.out
}

test_code_at_any_address_agrees_with_cachegrind() {
    only_on amd64 'the native back end'
    compile amd64/translations.c -static
    assert_same_as_cachegrind ./translations --I1=256,2,64 --D1=32768,8,64 --LL=8388608,16,64
}

test_no_setting_of_vex_changes_a_count() {
    compile counts/churn.c -static
    profile ./churn
    local backend option events=(Ir Dw I1mr D1mw) expected
    expected=$(stock_totals profile.out "${events[@]}")
    for option in --vex-iropt-level=0 --vex-guest-max-insns={1,100} --vex-regalloc-version=2 \
        --px-default=allregs-at-each-insn --sanity-level=2 --profile-flags=00000000; do
        for backend in --backend={native,portable}; do
            profile "$backend" "$option" ./churn
            assert_equal "$expected" "$(stock_totals profile.out "${events[@]}")" "${events[*]} with $backend $option"
        done
    done
}

test_a_call_that_is_translated_again_counts_as_before() {
    gcc -g -Og -fno-builtin -Wl,-z,lazy -o swap "$SOURCE/examples/swap.c"
    profile --branch-sim=yes ./swap # which always runs the PLT stub
    local figures='.functions[] | select(.name | test("^swap_")) | [.name, (.self, .inclusive | .Ir, .Dr, .Allocs)]'
    jq -c "$figures" profile.json | sort >expected
    assert_equal 3 "$(wc -l <expected)"
    profile ./swap
    diff expected <(jq -c "$figures" profile.json | sort)
}

test_returns_need_no_look_up() {
    only_on amd64 'the native back end'
    compile loop.s
    profile --stats=yes ./loop
    assert_equal 250 "$(calls leaf)"
    assert_between 0 5 "$(sed -nE 's/.* ([0-9,]+) indir transfers.*/\1/p' stderr)" 'look-ups'
}

test_gdb_stops_after_a_return_into_code_that_has_run() {
    need gdb
    compile two_calls.s
    valgrind_tool cgprof -q --cgprof-out-file=profile.out --vgdb-error=0 --vgdb-prefix="$PWD/vgdb" \
        ./two_calls 2>log &
    # shellcheck disable=SC2016
    gdb -batch -ex "target remote | ${VALGRIND%/*}/vgdb --wait=20 --vgdb-prefix=$PWD/vgdb" \
        -ex 'tbreak *again' -ex continue -ex 'break *leaf' -ex continue -ex continue -ex stepi \
        -ex 'info symbol $pc' -ex continue ./two_calls >stdout 2>&1
    wait $!
    assert_matches stdout '^second in section'
    assert_equal 17 "$(stock_totals profile.out Ir)"
}
