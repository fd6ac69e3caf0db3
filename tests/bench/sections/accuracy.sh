# Compares cgprof's counts with cachegrind's and memcheck's, and fails on a mismatch.
#
# Every event of every function must equal cachegrind's, by the rules in docs/numbers.md. Allocations
# must equal memcheck's if those do not depend on its heap's layout. If they do, a count may lie outside
# their range by the width of that range.
# shellcheck shell=bash

mismatches=0

row() {
    printf '%-8s %-11s %15s %15s %12s  %s\n' "$@"
}

# total EVENT_REGEX PROFILE...: the sum of the matching events, one line for each profile.
total() {
    awk -v wanted="^($1)\$" '
        $1 == "events:" { split($0, names) }
        $1 == "summary:" {
            sum = 0
            for (i = 2; i <= NF; i++)
                if (names[i] ~ wanted) sum += $i
            printf "%.0f\n", sum
        }' "${@:2}"
}

# compare WORKLOAD WHAT ACTUAL LOW HIGH SLACK
compare() {
    local verdict=ok
    [[ $3 =~ ^[0-9]+$ && $4 =~ ^[0-9]+$ ]] || die "$1: a count of $2 is missing"
    if (($3 < $4 - $6 || $3 > $5 + $6)); then
        verdict=MISMATCH
        mismatches=$((mismatches + 1))
    fi
    row "$1" "$2" "$3" "$4" $(($5 - $4)) "$verdict"
}

compare_with_cachegrind() {
    local compare=$SOURCE/tests/compare/cachegrind ours theirs functions verdict=ok
    local -x LD_BIND_NOW=1 LD_PRELOAD=$PWD/no_entropy.so PERL_HASH_SEED=0
    read -ra ours < <("$compare" options cgprof)
    read -ra theirs < <("$compare" options cachegrind)
    run_workload "$1" cachegrind-sim "${theirs[@]}" --branch-sim=yes
    mv profile cachegrind.out
    run_workload "$1" cgprof "${ours[@]}" --branch-sim=yes --skip-plt=no
    mv profile cgprof.out
    if ! functions=$("$compare" functions cgprof.out cachegrind.out 2>differences); then
        head -n 20 differences >&2
        mismatches=$((mismatches + 1))
        verdict=MISMATCH
        run_workload "$1" cachegrind-sim "${theirs[@]}" --branch-sim=yes
        cmp -s profile cachegrind.out || verdict='NOT COMPARABLE: cachegrind does not repeat itself'
    fi
    row "$1" Ir "$(total Ir cgprof.out)" "$(total Ir cachegrind.out)" - "$verdict (every event of $functions functions)"
}

# Prints "ALLOCS FREES BYTES".
memcheck_summary() {
    run_workload "$1" memcheck "${@:2}"
    sed -nE 's/,//g; s/.*heap usage: ([0-9]+) allocs ([0-9]+) frees ([0-9]+) .*/\1 \2 \3/p' log
}

# Memcheck replaces the allocator, and what a program allocates can depend on the addresses it gets.
# So where the counts differ, it is run again with other layouts of its heap.
compare_with_memcheck() {
    local events=(Allocs Frees AllocBytes) column low high
    run_workload "$1" cgprof
    mv profile cgprof.out
    memcheck_summary "$1" >summaries
    if [[ $(<summaries) != "$(for event in "${events[@]}"; do total "$event" cgprof.out; done | xargs)" ]]; then
        memcheck_summary "$1" --redzone-size=0 --freelist-vol=0 >>summaries
        memcheck_summary "$1" --redzone-size=512 >>summaries
    fi
    for column in 1 2 3; do
        read -r low high <<<"$(cut -d ' ' -f "$column" summaries | sort -n | sed -n '1p;$p' | xargs)"
        compare "$1" "${events[column - 1]}" "$(total "${events[column - 1]}" cgprof.out)" \
            "$low" "$high" $((high - low))
    done
}

gcc -O2 -shared -fpic -o no_entropy.so "$SOURCE/tests/programs/processes/no_entropy.c"
row Workload Count cgprof 'Peer (lowest)' 'Its spread' Verdict
for workload in "${WORKLOADS[@]}"; do
    compare_with_cachegrind "$workload"
    compare_with_memcheck "$workload"
done
echo "Mismatches: $mismatches"
((mismatches == 0))
