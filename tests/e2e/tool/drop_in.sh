# The valgrind shim, and callgrind's requests and options compared with callgrind itself.
# shellcheck shell=bash source=tests/e2e/tool/script.bash
. "$SOURCE/tests/e2e/tool/script.bash"

SHIM=$BUILD/libexec/cgprof/valgrind

# Runs the shim in ours/ and callgrind in theirs/. The name of the tool folder is in the program's
# environment, so a copy of the shim goes beside both tools.
run_both() {
    [[ -d tools ]] || { cp -a "$TOOLS" tools && cp --remove-destination "$SHIM" tools; }
    rm -rf ours theirs here
    local options=(--tool=callgrind --callgrind-out-file=here/out "$@")
    mkdir here
    expect_status 0 env -i tools/valgrind "${options[@]}"
    mv here ours
    mkdir here
    # Through a shell like the shim, since a shell adds to the environment.
    # shellcheck disable=SC2016
    expect_status 0 env -i VALGRIND_LIB="$(realpath tools)" /bin/sh -c 'exec "$@"' sh "$VALGRIND" "${options[@]}"
    mv here theirs
}

# With --separate-threads=yes, callgrind leaves an empty file under the plain name.
outline() {
    (cd "$1" && grep -E '^(part|thread|positions|events|desc: Trigger):' out* -H | sed 's/ *$//')
}

# same_as_callgrind ARGUMENT...: the same files, parts and triggers, and nearly the same totals.
# Callgrind charges a block when it starts, so the two differ by a block at each end of a part.
same_as_callgrind() {
    local file ours theirs
    run_both "$@"
    assert_equal "$(outline theirs)" "$(outline ours)" "parts of $*"
    while read -r ours theirs; do
        assert_near "$theirs" "$ours" 30 "Ir of $*"
    done < <(paste <(awk '$1 == "totals:" { print $2 }' ours/*) <(awk '$1 == "totals:" { print $2 }' theirs/*))
    for file in ours/*; do
        [[ $* == *--combine-dumps=yes* || $* == *--compress-strings=no* ]] || assert_consistent "$file"
    done
}

test_the_shim_has_the_defaults_of_callgrind() {
    compile loop.s
    mkdir bin
    ln -s "$SHIM" bin/valgrind
    PATH=$PWD/bin:$PATH expect_status 0 valgrind --tool=callgrind ./loop
    assert_matches callgrind.out.[0-9]* '^creator: cgprof'
    assert_matches callgrind.out.[0-9]* '^events: Ir$'
    VALGRIND_OPTS=--heap=yes PATH=${SHIM%/*} "$SHIM" --cgprof-out-file='a b' --callgrind:branch-sim=yes \
        --tool=callgrind -- ./loop --tool=callgrind '' '*'
    assert_matches 'a b' '^events: Ir Allocs AllocBytes Frees FreeBytes Bc Bcm Bi Bim$'
    assert_matches 'a b' '^cmd: ./loop --tool=callgrind  \*$'
}

test_the_shim_passes_the_rest_on() {
    compile loop.s
    assert_equal "$("$VALGRIND" --version)" "$(env -i "$SHIM" --version)"
    expect_status 0 "$SHIM" --tool=callgrind --tool=none ./loop --tool=callgrind
    assert_matches stderr Nulgrind
}

# What the real cg_annotate makes of a file, from its totals on.
cg_annotate_costs() {
    expect_status 0 "${VALGRIND%/*}/cg_annotate" --threshold=0 "$1"
    refute_matches stderr .
    sed -n '/PROGRAM TOTALS/,$p' stdout
}

summary_lines() {
    sed -nE 's/^==[0-9]+== ?//; /^I +refs:/,$p' stderr
}

test_the_shim_stands_in_for_cachegrind_on_request() {
    # With an indirect call: where there is none, cachegrind's summary says 1. The stack is aligned,
    # since the two environments differ.
    sed -e 's/[.]byte 0/target: .quad leaf/' -e "$(by_processor \
        's/call leaf/call *target/; s/^_start:/& xor %spl, %spl/' \
        's/bl leaf/ldr x9, target; blr x9/; s/^_start:/& mov x9, sp; and sp, x9, #-256/')" \
        "$ASSEMBLY/loop.s" >loop.s
    gcc -g -nostdlib -static -o loop loop.s
    expect_status 0 "$SHIM" --tool=cachegrind ./loop
    assert_matches stderr 'Cachegrind, a '
    rm cachegrind.out.*
    local simulations options
    for simulations in '' '--cache-sim=yes --branch-sim=yes' '--cache-sim=no --cachegrind:branch-sim=yes'; do
        read -ra options <<<"--tool=cachegrind --I1=4096,2,64 --D1=4096,2,64 --LL=65536,4,64 $simulations"
        expect_status 0 "$VALGRIND" "${options[@]}" --vex-guest-chase=no --cachegrind-out-file=theirs ./loop
        summary_lines >their_summary
        assert_matches their_summary refs
        CGPROF_CACHEGRIND=yes expect_status 0 "$SHIM" "${options[@]}" ./loop
        assert_matches stderr ' cgprof-'
        summary_lines | diff their_summary -
        mv cachegrind.out.* ours
        diff <(grep -E '^(cmd|events|summary):' theirs | sed 's/ $//') <(grep -E '^(cmd|events|summary):' ours)
        cg_annotate_costs theirs >expected
        cg_annotate_costs ours | sed 's/0x40[0-9a-f]\{4\}/???/' | diff -b expected - # _start has no size
        assert_matches expected '(jb|b.lo) 4f'
    done
    load_profile ours
    assert_equal 1065 "$(self leaf)"
}

test_the_options_of_gungraun() {
    same_as_callgrind --I1=32768,8,64 --D1=32768,8,64 --LL=8388608,16,64 --cache-sim=yes \
        --compress-strings=no --compress-pos=no --combine-dumps=no --dump-line=yes --dump-instr=no \
        --separate-threads=yes --trace-children=yes --fair-sched=try --log-file=log \
        --toggle-collect='*ten' ./script one ten
    assert_equal "10000 $(by_processor 1 0) 0" "$(stock_totals ours/out-01 Ir Dr Dw)"
    assert_matches ours/out-01 '^fn=ten$'
    refute_matches ours/out-01 '^[-+*]|=\([0-9]'
}

test_dump_and_zero_requests() {
    same_as_callgrind ./script one dump ten zero hundred dump-at 'my part' toggle ten toggle one
    assert_work 100 ours/out.2
    same_as_callgrind --combine-dumps=yes ./script one dump ten dump-at two hundred
    same_as_callgrind --collect-atstart=no ./script one toggle ten toggle hundred
    same_as_callgrind --separate-threads=yes --toggle-collect=ten ./script ten thread ten dump ten end
}

test_instrumentation_requests() {
    same_as_callgrind --instr-atstart=no ./script one dump start ten stop hundred dump-at off \
        start one stop zero toggle start ten toggle hundred stop
    expect_status 0 "$SHIM" --tool=callgrind --callgrind-out-file=profile.out --instr-atstart=no \
        ./script one cg-start ten cg-stop hundred
    assert_work 10
}

# On arm64 it takes a plain branch for a call, and so charges and dumps in the wrong places.
callgrind_follows_calls() {
    [[ $VALGRIND_ARCH == amd64 ]]
}

test_dump_and_zero_options() {
    local file run=(--dump-before=ten --dump-after=outer --zero-before=hundred --dump-instr=yes
        ./script one ten outer one outer ten end end one hundred)
    if callgrind_follows_calls; then same_as_callgrind "${run[@]}"; else run_both "${run[@]}"; fi
    assert_equal '1 11 10 100' "$(for file in ours/out.* ours/out; do work_in "$file"; done | xargs)"
    same_as_callgrind --dump-line=no --dump-instr=yes --dump-after='t?n' ./script ten one
}

test_caches_and_branches() {
    local event
    compile loop.s
    same_as_callgrind --cache-sim=yes --branch-sim=yes ./loop
    assert_equal "$(grep '^desc: .. cache' theirs/out)" "$(grep '^desc: .. cache' ours/out)"
    for event in Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Bc Bcm Bi Bim; do
        assert_near "$(stock_totals theirs/out $event)" "$(stock_totals ours/out $event)" 2 $event
    done
}

test_jumps() {
    compile loop.s
    profile --collect-jumps=yes ./loop
    assert_equal '124/250 63/126 750/1000 76/77 999/1000' \
        "$(sed -n 's/^jcnd=\([^ ]*\) .*/\1/p' profile.out | sort | xargs)"
}

# self_in FILE FUNCTION
self_in() {
    load_profile "$1"
    self "$2"
}

test_skipped_functions_are_charged_to_their_callers() {
    run_both --fn-skip=ten ./script ten one
    assert_work 1 ours/out
    ! callgrind_follows_calls || assert_equal "$(self_in theirs/out run)" "$(self_in ours/out run)"
    assert_between 10000 10500 "$(self_in ours/out run)"
}

test_plt_stubs() {
    local skip
    compile processes/script.c -pthread -Wl,-z,now
    for skip in yes no; do
        run_both --skip-plt=$skip ./script one
        self_in ours/out run >$skip
        ! callgrind_follows_calls || assert_equal "$(self_in theirs/out run)" "$(<$skip)" "--skip-plt=$skip"
    done
    assert_equal "$(by_processor 2 8)" $(($(<yes) - $(<no))) 'stubs of two calls to strcmp'
}

test_system_time() {
    local unit
    for unit in yes nsec; do
        same_as_callgrind --collect-systime=$unit ./script cd . cd .
        assert_equal "$(grep '^event:' theirs/out)" "$(grep '^event:' ours/out)"
        assert_near "$(stock_totals theirs/out sysCount)" "$(stock_totals ours/out sysCount)" 1
    done
}

test_dump_every_bb() {
    run_both --dump-every-bb=10000 ./script hundred{,,,,,,,,,}
    assert_equal "$(outline theirs | grep '^out.1:')" "$(outline ours | grep '^out.1:')"
    assert_equal 1000 "$(for file in ours/*; do work_in "$file"; done | jq -s 'add | round')"
}

test_cachegrind_s_spelling_of_instr_atstart() {
    profile --instr-at-start=no ./script one cg-start ten cg-stop hundred
    assert_work 10
}

test_other_options_are_refused_by_name() {
    local option
    for option in --{cacheuse,collect-{alloc,bus},compress-mangled,dump-bb,dump-bbs,mangle-names}=no \
        --{pop-on-jump,simulate-{cache,hwpref,sectors,wb},skip-direct-rec,trace-jump}=no \
        --{separate-{callers,recs},ct-verbose,ct-vstart}=1 --{fn-group,separate-callers}2=main; do
        expect_status 2 "$SHIM" --tool=callgrind "$option" ./script
        assert_matches stderr "$option: cgprof lacks this option of callgrind; [a-z]"
    done
}

test_dump_every_bb_counts_as_many_blocks_as_callgrind() {
    compile counts/churn.c -static
    local tool
    for tool in cgprof callgrind; do
        expect_status 0 valgrind_tool $tool --callgrind-out-file=$tool.out --dump-every-bb=1000000000 ./churn
        sed -n 's/^desc: Timerange: Basic block 0 - //p' $tool.out >$tool.blocks
    done
    assert_near "$(cat callgrind.blocks)" "$(cat cgprof.blocks)" $(($(cat callgrind.blocks) / 5)) blocks
}
