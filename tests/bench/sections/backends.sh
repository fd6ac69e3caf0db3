# Compares the two back ends' profiles of each workload, line for line, and fails on a difference.
# shellcheck shell=bash

differences=0
for workload in "${WORKLOADS[@]}"; do
    for setup in cgprof cgprof-nosim; do
        for backend in native portable; do
            run_workload "$workload" $setup --backend=$backend --deterministic=yes --dump-instr=yes
            ! grep 'so it counts with --backend=portable' log || die 'the native back end does not work here'
            mv profile $backend.out
        done
        verdict=same
        if ! "$SOURCE/tests/compare/profiles" native.out portable.out; then
            verdict=DIFFERENT
            differences=$((differences + 1))
        fi
        printf '%-8s %-13s %9d lines  %s\n' "$workload" $setup "$(wc -l <native.out)" $verdict
    done
done
echo "Differences: $differences"
((differences == 0))
