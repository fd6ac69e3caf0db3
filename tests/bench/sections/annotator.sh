# The annotator against callgrind_annotate on a large callgrind file, and on one ten times larger.
# BENCH_BIG_PROFILE is the absolute path of such a file, and saves the minutes that recording takes.
# shellcheck shell=bash

# measure NAME COMMAND...: appends to NAME.seconds (CPU time) and NAME.kilobytes (peak memory).
measure() {
    /usr/bin/time -o usage -f '%U %S %M' "${@:2}" >"$1.report" 2>log ||
        die "$2 failed:"$'\n'"$(tail -n 20 log)"
    awk '{ print $1 + $2 }' usage >>"$1.seconds"
    awk '{ print $3 }' usage >>"$1.kilobytes"
}

big=${BENCH_BIG_PROFILE:-profile}
if [[ -z ${BENCH_BIG_PROFILE:-} ]]; then
    echo 'recording cc1plus' >&2
    run_workload cc1plus callgrind --dump-instr=yes --separate-callers=3
fi
[[ -s $big ]] || die "there is no profile at $big. BENCH_BIG_PROFILE must be an absolute path."

# Each copy's functions get names of their own, so that the tables grow with the file.
for copy in {0..9}; do
    LC_ALL=C sed "/^c\?fn=/s/) /) $copy/" "$big"
done >larger

# The machine's speed changes from second to second, so the small file is read for as long as the
# large one, half of it before and half after.
for ((run = 1; run <= RUNS; run++)); do
    for copy in {0..9}; do
        ((copy != 5)) || measure larger cgprof_annotate --auto=no larger
        measure ours cgprof_annotate --auto=no "$big"
    done
    tail -n 10 ours.seconds | awk -v larger="$(tail -n 1 larger.seconds)" \
        '{ sum += $1 } END { print (sum > 0 ? 10 * larger / sum : 0) }' >>growths
done
echo 'running callgrind_annotate, once' >&2
measure stock callgrind_annotate --auto=no "$big"

total=$(awk '/PROGRAM TOTALS/ { print $1 }' stock.report)
if [[ -z $total ]] || ! grep -qF -- "$total" ours.report; then
    die "the report lacks callgrind_annotate's total, '$total'"
fi

# figures NAME FILE
figures() {
    echo "$(stat -Lc %s "$2") $(median <"$1.seconds") $(median <"$1.kilobytes")"
}

{
    echo "callgrind_annotate $(figures stock "$big")"
    echo "cgprof_annotate $(figures ours "$big")"
    echo "cgprof_annotate $(figures larger larger)"
} | awk -v growth="$(median <growths)" -v range="$(sort -n growths | sed -n '1p; $p' | xargs)" '
    BEGIN { printf "%-20s %8s %12s %8s\n", "", "file MB", "CPU seconds", "peak MB" }
    {
        printf "%-20s %8.0f %12.2f %8.0f\n", $1, $2 / 1e6, $3, $4 * 1024 / 1e6
        seconds[NR] = $3
        memory[NR] = $4
    }
    END {
        if (seconds[2] == 0) {
            print "The profile is too small to time."
            exit 1
        }
        speed = seconds[1] / seconds[2]
        share = memory[2] / memory[1]
        printf "\n%.0f times as fast (target: 50), in %.0f%% of the memory (target: 50%%).\n",
            speed, 100 * share
        split(range, ends)
        printf "Ten times the file takes %.1f times as long (from %.1f to %.1f).\n", growth, ends[1], ends[2]
        exit speed < 50 || share > 0.5
    }'
