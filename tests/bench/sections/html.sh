# The size of cc1plus's HTML report, and how soon it can be used in headless Chromium.
# BENCH_HTML_PROFILE is the absolute path of a recording, and saves the minute that it takes.
# shellcheck shell=bash

recording=$(cc1plus_recording BENCH_HTML_PROFILE)

"$SOURCE/scripts/install-node-modules" >&2
cgprof html "$recording" -o report.html
for ((run = 1; run <= RUNS; run++)); do
    node "$SOURCE/tests/e2e/exports/html/time.js" report.html >>milliseconds
done

awk -v bytes="$(stat -c %s report.html)" \
    -v usable="$(cut -d ' ' -f 1 milliseconds | median)" \
    -v pane="$(cut -d ' ' -f 2 milliseconds | median)" \
    -v busy="$(cut -d ' ' -f 1 /proc/loadavg)" 'BEGIN {
        printf "The report is %.1f MB (target: 15).\n", bytes / 1e6
        printf "Its overview is painted after %.2f seconds (target: 2).\n", usable / 1000
        printf "The slowest other pane opens in %.2f seconds.\n", pane / 1000
        printf "These are wall times, at a load average of %s.\n", busy
        exit bytes >= 15e6 || usable > 2000
    }'
