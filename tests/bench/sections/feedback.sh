# Builds Lua with clang plainly, with cgprof's profiles, and with clang's instrumented one.
# Trains on one script and measures on another. Fails if the second round misses its target.
# shellcheck shell=bash

readonly TARGET_PERCENT=5 REPEATS=20
readonly PROFI=(-mllvm -sample-profile-use-profi)
readonly TRAIN=$BENCH/workloads/feedback_train.lua MEASURE=$BENCH/workloads/feedback_measure.lua

# build NAME [FLAGS...]. Lua would seed its hashes and its sort's pivots from the time.
build() {
    echo "building $1" >&2
    mkdir "$1"
    printf '%s\n' "$PWD"/lua/src/*.c | grep -v '/luac\.c$' |
        (cd "$1" && xargs -d '\n' -n 8 -P "$(nproc)" clang -c -O2 -g -fdebug-info-for-profiling \
            -DLUA_USE_POSIX '-Dluai_makeseed(L)=1' '-Dl_randomizePivot()=1' "${@:2}")
    clang -Qunused-arguments "${@:2}" -o "$1/lua" "$1"/*.o -lm
}

# train NAME: writes NAME.prof from a run of that build.
train() {
    cgprof run --feedback -q -o training.out "$1/lua" "$TRAIN" >output
    cgprof export --to=llvm-sample --binary="$1/lua" -o "$1.prof" training.out
}

# Cachegrind counts, so that the result does not rest on cgprof. All builds run from one path.
instructions() {
    objcopy --strip-debug "$1/lua" measured # Valgrind 3.19 gives up on clang's DWARF 5
    VALGRIND_LIB=$TOOLS "$VALGRIND" -q --tool=cachegrind --cache-sim=no --cachegrind-out-file=counts \
        ./measured "$MEASURE" >"$1/output" 2>log || die "$1 failed: $(cat log)"
    cmp -s plain/output "$1/output" || die "$1 prints something else than the plain build"
    awk '$1 == "summary:" { print $2 }' counts
}

time_build() {
    /usr/bin/time -o usage -f '%U %S' "$1/lua" -e "for _ = 1, $REPEATS do dofile [[$MEASURE]] end" >output
    awk '{ print $1 + $2 }' usage >>"$1/seconds"
}

# change BEFORE AFTER
change() {
    awk -v before="$1" -v after="$2" 'BEGIN { printf "%+.1f%%", 100 * (after / before - 1) }'
}

row() {
    printf '%-14s %14s %8s %14s %8s\n' "$@"
}

unpack_source lua5.4 lua

build plain
train plain
build cgprof -fprofile-sample-use="$PWD/plain.prof"
build cgprof+profi -fprofile-sample-use="$PWD/plain.prof" "${PROFI[@]}"
train cgprof+profi
build second-round -fprofile-sample-use="$PWD/cgprof+profi.prof" "${PROFI[@]}"

build counting -fprofile-generate
LLVM_PROFILE_FILE=lua.profraw counting/lua "$TRAIN" >output
llvm-profdata merge -o lua.profdata lua.profraw
build instrumented -fprofile-use="$PWD/lua.profdata"

builds=(plain cgprof cgprof+profi second-round instrumented)
for ((run = 1; run <= RUNS; run++)); do
    for name in "${builds[@]}"; do
        time_build "$name"
    done
done

declare -A counts seconds
echo "$(plain/lua -v | cut -d ' ' -f 1,2), clang $(clang -dumpversion) -O2"
row profile instructions '' "CPU s, ${REPEATS}x" ''
for name in "${builds[@]}"; do
    counts[$name]=$(instructions "$name")
    seconds[$name]=$(median <"$name/seconds")
    row "${name/plain/none}" "${counts[$name]}" "$(change "${counts[plain]}" "${counts[$name]}")" \
        "${seconds[$name]}" "$(change "${seconds[plain]}" "${seconds[$name]}")"
done
((${counts['second-round']} * 100 <= counts[plain] * (100 - TARGET_PERCENT))) ||
    die "the second round saves less than $TARGET_PERCENT% of the instructions"
