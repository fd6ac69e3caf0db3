# Programs that do next to nothing, beside --tool=none. It takes wall time, since the tool waits for
# its DWARF reader, whose CPU time the kernel charges to nobody.
# shellcheck shell=bash

# link_large: a program with 200 MB of debug information, from copies of one C++ file.
link_large() {
    local copies=() size
    g++ -g -O2 -fno-gnu-unique -c -o unit.o "$BENCH/workloads/containers.cpp"
    ld -r --force-group-allocation -o whole.o unit.o
    objcopy --wildcard --localize-symbol='*' whole.o copy.o
    # The linker keeps one copy of the strings.
    size=$(size -A copy.o | awk '/^\.debug_/ && !/_str/ { sum += $2 } END { print sum }')
    while ((${#copies[@]} * size < 200000000)); do
        copies+=(copy.o)
    done
    echo 'int main() {}' >main.cpp
    g++ -g -o large main.cpp "${copies[@]}"
}

# seconds SETUP PROGRAM
seconds() {
    local options start=$EPOCHREALTIME
    read -ra options <<<"${SETUPS[$1]}"
    VALGRIND_LIB=$TOOLS "$VALGRIND" "${options[@]}" "$2" 2>log || die "$2 failed under $1:"$'\n'"$(tail log)"
    awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print end - start }'
}

# compare TITLE PROGRAM CACHE TARGET: CACHE is `kept` or `empty`.
compare() {
    local run
    rm -f ./*.seconds
    seconds cgprof "$2" >/dev/null
    for ((run = 0; run < 3 * RUNS; run++)); do
        [[ $3 == kept ]] || rm -rf "$XDG_CACHE_HOME"
        seconds none "$2" >>none.seconds
        seconds cgprof "$2" >>cgprof.seconds
    done
    awk -v title="$1" -v none="$(median <none.seconds)" -v ours="$(median <cgprof.seconds)" -v target="${4:-}" '
        BEGIN {
            printf "%-42s %8.3f %8.3f %8.2f", title, none, ours, ours / none
            print target == "" ? "" : "  <=" target (ours / none <= target ? " met" : " MISSED")
        }'
}

export XDG_CACHE_HOME=$PWD/cache
link_large
echo "$("$VALGRIND" --version), median of $((3 * RUNS))."
printf '%-42s %8s %8s %8s\n' 'Wall seconds' none cgprof ratio
compare true /bin/true kept 0.8
compare 'true, with an empty cache of lines' /bin/true empty
compare "C++, $(size -A large | awk '/^\.debug_/ { sum += $2 } END { printf "%.0f", sum / 1e6 }') MB of debug information" ./large kept 0.5
