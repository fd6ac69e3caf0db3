# The native back end against the portable one, and what happens when the native one cannot work.
# shellcheck shell=bash

SMALL_CACHES=("--I1=256,2,64" "--D1=1024,8,64" "--LL=16384,16,64")
# Between them they take each of the native back end's models of a level, and the plain one.
GEOMETRIES=("" "${SMALL_CACHES[*]}" "--I1=1024,8,64 --D1=128,1,64 --LL=4096,2,128"
    "--I1=512,1,32 --D1=2048,16,128 --LL=24576,3,64" "--I1=2048,16,64 --D1=1536,12,64 --LL=8192,8,32"
    "--I1=128,2,64 --D1=512,8,64 --LL=2048,8,64" "--I1=1024,8,64 --D1=4096,8,64 --LL=32768,16,64")
FALLS_BACK='so it counts with --backend=portable'

need_native_backend() {
    only_on amd64 'the native back end'
}

# record NAME OPTION... PROGRAM ARGUMENT...: leaves NAME.out, and NAME.stdout with the exit status.
record() {
    local status=0
    valgrind_tool cgprof --deterministic=yes --dump-instr=yes --combine-dumps=yes \
        --cgprof-out-file="$1.out" "${@:2}" >"$1.stdout" 2>"$1.stderr" || status=$?
    echo "status $status" >>"$1.stdout"
    grep -q '^desc: End: ' "$1.out" || fail "${*:2} did not end:"$'\n'"$(tail -n 20 "$1.stderr")"
}

# assert_same_records NAME NAME WHAT
assert_same_records() {
    cmp "$1.stdout" "$2.stdout" || fail "the program behaves differently: $3"
    "$SOURCE/tests/compare/profiles" "$1.out" "$2.out" || fail "the costs differ: $3"
}

# assert_backends_agree OPTION... PROGRAM ARGUMENT...
assert_backends_agree() {
    record native --backend=native "$@"
    refute_matches native.stderr "$FALLS_BACK"
    record portable --backend=portable "$@"
    assert_same_records native portable "$*"
}

assert_backends_agree_with_and_without_caches() {
    assert_backends_agree "$@"
    assert_backends_agree --cache-sim=no --collect-jumps=yes "$@"
    assert_backends_agree "${SMALL_CACHES[@]}" --branch-sim=yes --cycle-sim=yes "$@"
}

test_crashes_traps_and_every_kind_of_access() {
    need_native_backend
    local name
    for name in accesses crash divide side_exits lost_stack; do
        compile $name.s
        assert_backends_agree_with_and_without_caches ./$name
    done
    expect_breach # lost_stack is written to cause one
}

test_longjmp_and_exceptions() {
    need_native_backend
    compile calls/unwinding.cpp -O2 -static
    assert_backends_agree ./unwinding
    assert_backends_agree --cache-sim=no --fn-skip=pass_through --fn-skip='_Unwind_*' ./unwinding
}

test_signals_and_mended_faults() {
    need_native_backend
    compile calls/signals.c -static
    assert_backends_agree_with_and_without_caches ./signals
    assert_backends_agree --fn-skip=faulting ./signals on_alternate_stack
}

test_coroutines() {
    need_native_backend
    compile calls/coroutines.c -static
    local way
    for way in ucontext ret longjmp; do
        assert_backends_agree ./coroutines $way
    done
}

test_lazy_binding_dlopen_and_generated_code() {
    need_native_backend
    compile calls/plugin.c -shared -fpic -DNAME=second_plugin && mv plugin second.so
    compile calls/plugin.c -shared -fpic
    compile calls/linking.c -O2 -Wl,-z,lazy ./plugin
    assert_backends_agree ./linking ./second.so ./second.so
    assert_backends_agree "${SMALL_CACHES[@]}" --skip-plt=no ./linking
    compile amd64/translations.c -static
    assert_backends_agree_with_and_without_caches ./translations
}

test_threads_and_timers() {
    need_native_backend
    compile processes/threads.cpp -pthread
    assert_backends_agree ./threads
    compile amd64/translations.c -static
    assert_backends_agree ./translations all
}

test_regions_and_dumps() {
    need_native_backend
    compile processes/script.c -static -pthread
    local words=(one open a outer ten inner one dump end end close a stop ten start toggle one toggle outer one end)
    assert_backends_agree ./script "${words[@]}"
    assert_backends_agree --region=outer --dump-after=ten --zero-before=inner ./script "${words[@]}"
    assert_backends_agree --instr-atstart=no --region=a ./script "${words[@]}"
    assert_backends_agree --dump-every-bb=1000 ./script hundred hundred hundred
    assert_backends_agree --dump-every-bb=1000 --cache-sim=no ./script hundred hundred hundred
    assert_matches native.out '^part: 2$'
}

# random_program SEED FAULTS
random_program() {
    awk -v seed="$1" -v faults="$2" -f "$PROGRAMS/counts/random_program.awk" -f "$ASSEMBLY/random_code.awk" >random.s
    gcc -g -nostdlib -static -o "random-$1" random.s
}

# SEEDS=N runs the seeds from FIRST_SEED up to N, and may need a larger TEST_TIME_LIMIT.
test_random_programs() {
    need_native_backend
    local seed options variants=(--cycle-sim=yes --branch-sim=yes --collect-jumps=yes "--fn-skip=f[357]" --toggle-collect=f4)
    for ((seed = ${FIRST_SEED:-1}; seed <= ${SEEDS:-7}; seed++)); do
        read -ra options <<<"${GEOMETRIES[seed % 7]} ${variants[seed % 5]}"
        random_program $seed $((seed % 2))
        assert_backends_agree "${options[@]}" "./random-$seed"
        assert_matches native.out '^desc: End: exit status 0'
        assert_backends_agree --cache-sim=no "./random-$seed"
    done
}

# They have no faults: after one, Valgrind's registers are not exact, and cachegrind's counts are not.
test_random_programs_agree_with_cachegrind() {
    local seed options
    for ((seed = ${FIRST_SEED:-1}; seed <= ${SEEDS:-3}; seed++)); do
        random_program $seed 0
        read -ra options <<<"${GEOMETRIES[2 * seed % 7]:-${SMALL_CACHES[*]}}"
        assert_same_as_cachegrind "./random-$seed" "${options[@]}"
        "./random-$seed" | cmp - stdout
    done
}

test_the_portable_back_end_passes_the_checks_of_vex() {
    random_program 1 1
    compile "$(by_processor amd64/translations.c accesses.s)" -static -o other
    local program cache_sim
    for program in ./random-1 ./other; do
        for cache_sim in yes no; do
            local options=(--sanity-level=2 "--cache-sim=$cache_sim" --branch-sim=yes --cycle-sim=yes "$program")
            record portable --backend=portable "${options[@]}"
            assert_matches portable.out '^desc: End: exit status 0'
            record default "${options[@]}"
            assert_same_records default portable "${options[*]}"
        done
    done
}

# relink_tool SED_SCRIPT [ARGUMENT...]: links the tool again, into ./tools, with an edited command.
relink_tool() {
    local command
    read -ra command < <(make -s --no-print-directory -C "$BUILD" \
        print-CC print-tool_ldflags print-tool_objects print-VALGRIND_LIBS | xargs | sed -E "$1")
    [[ -d tools ]] || cp -a "$TOOLS" tools
    rm "tools/cgprof-$VALGRIND_ARCH-linux"
    (cd "$BUILD" && "${command[@]}" "${@:2}" -o "$OLDPWD/tools/cgprof-$VALGRIND_ARCH-linux")
}

# link_without_wrapper REGEX: as if the linker had missed the core's calls of those functions.
link_without_wrapper() {
    relink_tool "s/--wrap=($1)/--defsym=__real_\\1=\\1,-u,\\1/g"
}

test_a_wrapper_that_the_core_does_not_reach_is_named() {
    need_native_backend
    link_without_wrapper LibVEX_Translate
    TOOLS=$PWD/tools profile true
    assert_matches stderr "bypasses cgprof's wrapper of LibVEX_Translate, $FALLS_BACK"
    link_without_wrapper vgPlain_sigaction
    TOOLS=$PWD/tools profile true
    assert_matches stderr "wrapper of sigaction, $FALLS_BACK"
    local name
    for name in emit_AMD64Instr cprop_BB; do
        link_without_wrapper $name
        TOOLS=$PWD/tools profile true
        assert_matches stderr "as expected, $FALLS_BACK"
    done
    link_without_wrapper sanityCheckIRSB
    TOOLS=$PWD/tools profile true
    assert_matches stderr "wrapper of sanityCheckIRSB, so it runs a little slower"
    profile true
    refute_matches stderr bypasses
}

test_without_the_scheduler_s_wrappers_determinism_is_refused() {
    local name
    for name in scheduler client_syscall; do
        link_without_wrapper vgPlain_$name
        TOOLS=$PWD/tools profile true
        TOOLS=$PWD/tools expect_status 2 valgrind_tool cgprof --deterministic=yes true
        assert_matches stderr "deterministic=yes: .*wrapper of $name"
    done
}

test_a_tool_without_the_other_wrappers_gives_the_same_costs() {
    need_native_backend
    link_without_wrapper 'LibVEX\w+|sanity\w+|vgPlain_am_\w+|vgModuleLocal\w+'
    random_program 3 1
    compile amd64/translations.c -static
    local program
    for program in ./random-3 ./translations; do
        record native --read-inline-info=yes $program
        TOOLS=$PWD/tools record unwrapped --read-inline-info=yes $program
        assert_matches unwrapped.stderr "wrapper of LibVEX_Translate, $FALLS_BACK"
        sed -i '/^desc: Warning: .*bypasses/d' unwrapped.out
        assert_same_records native unwrapped $program
    done
    TOOLS=$PWD/tools profile ./translations all
    diff <(./translations all) stdout
}

test_code_after_an_exit_that_is_always_taken_is_not_counted() {
    need_native_backend
    compile side_exits.s
    profile ./side_exits
    refute_matches stderr "$FALLS_BACK"
    assert_equal 17 "$(stock_totals profile.out Ir)"
}

# How many placeholders VEX shows in its final IR of side_exits.
placeholders() {
    profile --trace-flags=00001000 --trace-notbelow=0 ./side_exits
    grep -cE 'PUT\(-[0-9]+\) = |0xFFFFFFFFEBD7' stderr
}

test_every_missing_placeholder_is_noticed() {
    need_native_backend
    gcc -O1 -fno-pie -fno-stack-protector -c -o spoil.o "$ASSEMBLY/spoil_placeholder.c"
    local caller=cgprof/backend/amd64/host/instructions.tool.o
    objcopy --redefine-sym __real_emit_AMD64Instr=spoiling_emit "$BUILD/$caller" caller.o
    relink_tool "s|$caller|$PWD/caller.o $PWD/spoil.o|"
    compile side_exits.s
    record native ./side_exits
    local -x VICTIM
    local outcomes=
    for ((VICTIM = 0; VICTIM < 50; VICTIM++)); do
        if TOOLS=$PWD/tools valgrind_tool cgprof --cgprof-out-file=profile.out ./side_exits 2>stderr; then
            grep -q "VEX does not translate placeholders as expected, $FALLS_BACK" stderr || break
            TOOLS=$PWD/tools record spoiled ./side_exits
            assert_same_records native spoiled "without placeholder $VICTIM"
            outcomes+='fall-back '
        else
            assert_equal 2 $? "status without placeholder $VICTIM"
            assert_matches stderr 'VEX did not translate a placeholder at 0x[0-9a-f]+ as expected'
            outcomes+='error '
        fi
    done
    # The loop must have ended because no placeholder was left to spoil.
    assert_equal "$(placeholders)" $VICTIM 'placeholders that were missed'
    [[ $outcomes =~ ^(fall-back\ )+(error\ )+$ ]] || fail "in turn: $outcomes"
}
