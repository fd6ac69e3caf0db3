# How soon cgprof browse opens cc1plus's profile, and how long its slowest keys take.
# BENCH_BROWSE_PROFILE is the absolute path of a recording, and saves the minute that it takes.
# shellcheck shell=bash

recording=$(cc1plus_recording BENCH_BROWSE_PROFILE)

gcc -O2 -o time_keys "$BENCH/browse/time_keys.c" -lutil
# Every view, a search of each that finds nothing, and each filter. The first inclusive rows are
# those that keep the whole tree, so a focus on one is the slowest.
printf '%s\n' j f G g '/absent\r' '\r' '\r' i '?' 2 o F 3 '/absent\r' + - ']' 4 o '/absent\r' 7 \
    2 G H 3 U g I U e j '\r' 3 w '/absent\r' s '\t' '\e' >keys
for ((run = 1; run <= RUNS; run++)); do
    TERM=xterm ./time_keys cgprof browse "$recording" <keys | nl -w1 -s ' ' >>measured
done

# Each line is a step's median wall time, its median CPU time, and its keys.
for ((step = 1; step <= $(wc -l <keys) + 1; step++)); do
    grep "^$step " measured >one
    echo "$(cut -d ' ' -f 2 one | median) $(cut -d ' ' -f 3 one | median) $(sed -n '1s/.* //p' one)"
done >medians

{
    head -n 1 medians
    tail -n +2 medians | sort -k2,2gr
} | awk -v busy="$(cut -d ' ' -f 1 /proc/loadavg)" '
    NR == 1 { printf "It opens in %.0f ms, of which %.0f are CPU time (target: 1,000).\n", $1, $2 }
    NR == 1 { missed = $2 > 1000; print "The slowest keys (target: 100):\n   CPU ms  Wall ms  Key"; next }
    NR <= 9 { printf "%9.0f %8.0f  %s\n", $2, $1, $3 }
    $2 > 100 { missed = 1 }
    END {
        printf "These are of %d keys, at a load average of %s. CPU time decides.\n", NR - 1, busy
        exit missed
    }'
