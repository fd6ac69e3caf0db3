# How well Cycles predicts native time, beside Ir and EstCycles: on pairs of a fast and a slow
# routine (cycles/pair.h), and on real programs (workloads/cycles). The model is tuned on one half
# of each and judged on the other. A missed target is shown but is no failure, since native times
# depend on the machine and its load.
#
# A case is HALF/pairs/NAME or HALF/programs/NAME-LEVEL. Its folder holds:
#   program, arguments   what is run
#   seconds              a line for each native timing
#   samples.json         perf's samples by function, for a program at -O2
#   counts.out           a profile with --branch-sim=yes, for Ir and EstCycles
#   cycles.out           a profile with --cycle-sim=yes; only this is made anew in every run
# and the profiles' exports, which cycles/report.js reads.
# shellcheck shell=bash

# shellcheck source=tests/bench/cycles/build.sh
. "$BENCH/cycles/build.sh"

readonly KEEP=${BENCH_CYCLES_KEEP:-$PWD/cases} PASSES=${BENCH_CYCLES_PASSES:-10}
readonly PAIR_ROUNDS=5 PROGRAM_RUNS=3 SAMPLED_RUNS=30 SAMPLES_PER_SECOND=5000

# list_cases HALF PART
list_cases() {
    case $2 in
    pairs) basename -s .c "$BENCH/cycles/$1"/*.c ;;
    programs) program_builds "$1" | cut -d ' ' -f 1 ;;
    esac | sed "s|^|$1/$2/|"
}

# What was measured of another binary, or with other arguments, is dropped.
install_case() {
    local folder=$KEEP/$1 arguments
    arguments=$(arguments_of "$1")
    cmp -s "$BINARIES/$1" "$folder/program" && [[ $(<"$folder/arguments") == "$arguments" ]] && return
    rm -rf "$folder"
    mkdir -p "$folder"
    echo "$arguments" >"$folder/arguments"
    cp "$BINARIES/$1" "$folder/program"
}

# lacking FILE: the cases whose folder does not have it.
lacking() {
    local case
    for case in "${cases[@]}"; do
        [[ -e $KEEP/$case/$1 ]] || echo "$case"
    done
}

time_once() {
    local run
    if [[ $1 == */pairs/* ]]; then
        "$KEEP/$1/program" "$PAIR_ROUNDS"
    else
        for ((run = 0; run < PROGRAM_RUNS; run++)); do
            "$BINARIES/cpu_time" "$KEEP/$1/program" "$(<"$KEEP/$1/arguments")"
        done
    fi
}

# The cases take turns, so that a change in the machine's load falls on all of them alike.
time_natively() {
    local pass case
    (($# > 0)) || return 0
    for ((pass = 1; pass <= PASSES; pass++)); do
        echo "timing $# cases, pass $pass of $PASSES" >&2
        for case; do
            time_once "$case" >>"${case//\//.}.seconds"
        done
    done
    for case; do
        mv "${case//\//.}.seconds" "$KEEP/$case/seconds"
    done
}

# Where perf is missing or not allowed, the report says that it has no samples.
sample() (
    cd "$KEEP/$1" || exit
    echo "sampling $1" >&2
    # shellcheck disable=SC2016
    perf record -q -N -e cpu-clock:u -F "$SAMPLES_PER_SECOND" -o perf.data -- \
        sh -c 'for _ in $(seq "$0"); do ./program "$1"; done' "$SAMPLED_RUNS" "$(<arguments)" >output ||
        return 0
    perf script -i perf.data --comms=program >samples.txt
    cgprof export --to=json --short-names -o samples.json samples.txt
)

# profile NAME OPTIONS CASE: writes NAME.out and its exports.
profile() (
    local options words region
    cd "$KEEP/$3" || exit
    read -ra options <<<"$2 $CACHES"
    read -ra words <arguments
    cgprof run -q -o profile.out "${options[@]}" -- ./program "${words[@]}" >output 2>log ||
        die "$3 failed with $2:"$'\n'"$(tail -n 20 log)"
    if [[ $3 == */pairs/* ]]; then
        for region in fast slow; do
            cgprof export --to=json --region="$region" -o "$1.$region.json" profile.out
        done
    else
        cgprof export --to=json --short-names -o "$1.json" profile.out
    fi
    mv profile.out "$1.out"
)

# in_parallel FUNCTION [ARGUMENT...]: calls it for each case on standard input.
in_parallel() {
    xargs -r -n 1 -P "$(nproc)" bash -eu -o pipefail -c '"$@"' - "$@"
}

read -ra halves <<<"${BENCH_CYCLES_HALF:-tuning held_out}"
read -ra parts <<<"${BENCH_CYCLES_PART:-pairs programs}"
check_names half 'tuning held_out' "${halves[@]}"
check_names part 'pairs programs' "${parts[@]}"
[[ $KEEP == /* ]] || die "BENCH_CYCLES_KEEP must be an absolute path, not '$KEEP'"
[[ $PASSES =~ ^[1-9][0-9]*$ ]] || die "BENCH_CYCLES_PASSES must be a positive number, not '$PASSES'"
grep -qw avx2 /proc/cpuinfo || die 'section cycles needs an x86-64 processor with AVX2'

mapfile -t cases < <(for half in "${halves[@]}"; do
    for part in "${parts[@]}"; do list_cases "$half" "$part"; done
done | grep -E -e "${BENCH_CYCLES_CASES:-}")
((${#cases[@]} > 0)) || die "no case matches '${BENCH_CYCLES_CASES:-}'"

export KEEP CACHES
export -f die profile
prepare_builds "${cases[@]}"
printf '%s\n' "${cases[@]}" | in_parallel build_case
for case in "${cases[@]}"; do
    install_case "$case"
done

mapfile -t untimed < <(lacking seconds)
time_natively "${untimed[@]}"
for case in $(lacking samples.json); do
    [[ $case != */programs/*-O2 ]] || sample "$case"
done
echo "profiling ${#cases[@]} cases" >&2
lacking counts.out | in_parallel profile counts --branch-sim=yes
model="--cycle-sim=yes${BENCH_CYCLES_CORE:+ --core=$BENCH_CYCLES_CORE}"
printf '%s\n' "${cases[@]}" | in_parallel profile cycles "$model"

echo "$model, on $(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo), gcc $(gcc -dumpfullversion)."
echo "Native times of $((${#cases[@]} - ${#untimed[@]})) of ${#cases[@]} cases are from an earlier run."
node "$BENCH/cycles/report.js" "$KEEP" "${cases[@]}"
