# Compares cgprof's counts with cachegrind's and memcheck's, and fails on a mismatch.
#
# Ir and allocations must equal the peer's if the peer repeats itself. If it does not, it is run more
# often, and a count may lie outside its range by the width of that range. Misses may lie 1% outside.
# shellcheck shell=bash

readonly RUNS_IF_VARYING=5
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

# Prints the lowest and the highest total of cachegrind's runs.
cachegrind_range() {
    total "$1" cachegrind.* | sort -n | sed -n '1p;$p' | xargs
}

run_cachegrind() {
    local run low high
    rm -f cachegrind.*
    for ((run = 1; run <= RUNS_IF_VARYING; run++)); do
        # When it chases jumps, cachegrind also counts instructions that a branch skips.
        run_workload "$1" cachegrind-sim --vex-guest-chase=no
        mv profile "cachegrind.$run"
        read -r low high <<<"$(cachegrind_range Ir)"
        ((run < 2 || low != high)) || break
    done
}

compare_with_cachegrind() {
    local level low high
    run_cachegrind "$1"
    read -r low high <<<"$(cachegrind_range Ir)"
    compare "$1" Ir "$(total Ir cgprof.out)" "$low" "$high" $((high - low))
    for level in I1:I1mr 'D1:D1m[rw]' 'LL:[ID]Lm[rw]'; do
        read -r low high <<<"$(cachegrind_range "${level#*:}")"
        compare "$1" "${level%:*} misses" "$(total "${level#*:}" cgprof.out)" \
            "$low" "$high" $((low / 100))
    done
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

row Workload Count cgprof 'Peer (lowest)' 'Its spread' Verdict
for workload in "${WORKLOADS[@]}"; do
    run_workload "$workload" cgprof
    mv profile cgprof.out
    compare_with_cachegrind "$workload"
    compare_with_memcheck "$workload"
done
echo "Mismatches: $mismatches"
((mismatches == 0))
