# For the tests of --deterministic=yes. `./dev bench repeatability` does the same with more runs.
# shellcheck shell=bash

# Runs from another folder, tool folder, environment and core each time, and prints the totals.
run_in_new_surroundings() {
    local round=$1 folder cores
    folder=$PWD/$(printf "%0$((round * 37))d" "$round")
    mkdir -p "$folder"
    ln -sfn "$TOOLS" "$folder/tools"
    cores=$(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status)
    ((round % 2)) || cores=${cores##*[-,]}
    (cd "$folder" && env "PADDING$round=$(seq $((round * 300)))" LANG="en_$round" PATH="$PATH:/$round" \
        VALGRIND_LIB="$folder/tools" taskset -c "$cores" "$VALGRIND" --tool=cgprof --deterministic=yes \
        --branch-sim=yes --cgprof-out-file=profile.out "${@:2}" </dev/null >stdout 2>stderr) ||
        fail "$(cat "$folder/stderr")"
    cat "$folder/stdout"
    grep -h '^totals:' "$folder"/profile.out* | sort
}

# Leaves the output and the totals in the file `first`, and a profile in profile.out.
assert_repeats() {
    local round
    run_in_new_surroundings 1 "$@" >first
    # The first run in a day moves the access times of the files that it reads, and says so.
    if grep -q '^desc: Unpinned: .*the times of files' 0*1/profile.out*; then
        rm -r 0*1
        run_in_new_surroundings 1 "$@" >first
    fi
    for round in 2 3; do
        run_in_new_surroundings $round "$@" | diff first -
    done
    cat 0*1/profile.out* >profile.out
    rm -r 0*
}

# The causes under Unpinned in profile.out.
unpinned() {
    sed -n 's/^desc: Unpinned: //p' profile.out
}
