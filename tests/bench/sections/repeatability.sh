# Runs programs 20 times under --deterministic=yes, each time from another folder and tool folder,
# with another environment and CPU affinity, and every other time beside a busy process. Fails unless
# every event's total is the same in all runs. The names of threaded programs start with +.
# shellcheck shell=bash

# shellcheck source=tests/threaded.sh
. "$SOURCE/tests/threaded.sh"

readonly ROUNDS=20
varying=0 folder_step=7

run_round() {
    local round=$1 folder cores busy
    folder=$PWD/$(printf "%0$((round * folder_step + 1))d" 0)
    mkdir -p "$folder"
    ln -sfn "$TOOLS" "$folder/tools"
    cores=$(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status)
    case $((round % 3)) in
    1) cores=${cores%%[-,]*} ;;
    2) cores=${cores##*[-,]} ;;
    esac
    timeout 60 bash -c "while (($round % 2)); do :; done" >/dev/null &
    busy=$!
    (cd "$folder" && env "PADDING=$(seq $((round * 50)))" VALGRIND_LIB="$folder/tools" \
        taskset -c "$cores" "$VALGRIND" --tool=cgprof --deterministic=yes --branch-sim=yes \
        --cgprof-out-file=profile "${@:2}" </dev/null >output 2>log) || die "${*:2} failed"
    kill "$busy" 2>/dev/null || true
    grep '^totals:' "$folder/profile"
}

# repeat NAME [OPTION...] COMMAND...
repeat() {
    local round distinct
    rm -rf 0*
    run_round 2 "${@:2}" >/dev/null # the first run in a day moves the access times of files
    for ((round = 1; round <= ROUNDS; round++)); do
        run_round "$round" "${@:2}"
    done >totals
    distinct=$(sort -u totals | wc -l)
    printf '%-12s %2d runs, %d distinct totals  %s\n' "$1" "$(wc -l <totals)" "$distinct" \
        "$(sed -n 's/^desc: Unpinned/unpinned/p' 0*/profile | sort -u | paste -sd';')"
    ((distinct == 1)) || varying=1
}

gcc -g -O1 -o noisy "$SOURCE/tests/programs/processes/noisy.c"
repeat noisy "$PWD/noisy"
# shellcheck disable=SC2016
repeat perl perl -e 'my %h = map { $_ => rand } 1 .. 500; print keys %h, time'
# Without -I, an import reads the name and the content of the working directory.
repeat python /usr/bin/python3 -I -c 'import random; print({str(random.random()) for i in range(300)})'
repeat lua lua5.4 -e 'local t = {} for i = 1, 500 do t["k" .. math.random(1e6)] = i end print(next(t))'
repeat sqlite sqlite3 :memory: "select random(), datetime('now')"
for name in queue spin spin_locks stealing timed_waits openmp zstd xz python rust server go node; do
    [[ $name != node ]] || folder_step=0 # it reads its working directory
    prepare_threaded $name 1
    repeat "+$name" "${threaded_options[@]}" "${threaded[@]}"
done
((varying == 0))
