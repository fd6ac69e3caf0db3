# Times threaded programs with and without --deterministic=yes, and programs that wait for a deadline
# beside their native runs. These are times on the wall clock, since threads that wait use no other.
# shellcheck shell=bash

# shellcheck source=tests/threaded.sh
. "$SOURCE/tests/threaded.sh"

# seconds FILE COMMAND...: appends to the file how long the command takes.
seconds() {
    VALGRIND_LIB=$TOOLS /usr/bin/time -a -o "$1" -f %e "${@:2}" </dev/null >output 2>log || die "${*:2} failed"
}

tool=("$VALGRIND" --tool=cgprof --cgprof-out-file=profile.%p)

printf '%-12s %9s %13s %6s\n' Program Ordinary Deterministic Ratio
for name in queue spin_locks stealing timed_waits openmp zstd xz python rust server go; do
    prepare_threaded $name 50
    for ((run = 1; run <= RUNS; run++)); do
        # The same number of threads, and a lock of the core's under which a spinning one cannot starve the rest.
        OMP_NUM_THREADS=2 GOMAXPROCS=2 seconds $name.ordinary "${tool[@]}" --fair-sched=yes "${threaded[@]}"
        seconds $name.pinned "${tool[@]}" --deterministic=yes "${threaded_options[@]}" "${threaded[@]}"
    done
    echo "$name $(median <$name.ordinary) $(median <$name.pinned)"
done | awk '{ printf "%-12s %8.2fs %12.2fs %6.2f\n", $1, $2, $3, $3 / $2; sum += log($3 / $2) }
    END { printf "Geometric mean %28.2f\n", exp(sum / NR) }'

gcc -g -O1 -I"$SOURCE/tests/programs" -o deadlines "$SOURCE/tests/programs/threads/deadlines.c"
printf '\n%-16s %7s %13s %9s %6s\n' Deadline Native Deterministic Start-up Ratio
for way in $(./deadlines); do
    for ((run = 1; run <= RUNS; run++)); do
        seconds "$way.native" ./deadlines "$way" 1000
        seconds "$way.pinned" "${tool[@]}" --deterministic=yes ./deadlines "$way" 1000
        seconds "$way.start" "${tool[@]}" --deterministic=yes ./deadlines
    done
    echo "$way $(median <"$way.native") $(median <"$way.pinned") $(median <"$way.start")"
done | awk '{ printf "%-16s %6.2fs %12.2fs %8.2fs %6.2f\n", $1, $2, $3, $4, ($3 - $4) / $2 }'
