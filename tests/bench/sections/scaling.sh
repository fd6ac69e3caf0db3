# How the tool's time and memory grow: with the length of a run, and with the blocks that are live.
# shellcheck shell=bash

# measure OPTION... PROGRAM...: prints the median CPU seconds and peak kilobytes.
measure() {
    local run
    for ((run = 1; run <= RUNS; run++)); do
        VALGRIND_LIB=$TOOLS /usr/bin/time -o usage -f '%U %S %M' \
            "$VALGRIND" --tool=cgprof --cgprof-out-file=profile "$@" </dev/null >output 2>log ||
            die "$* failed:"$'\n'"$(tail -n 20 log)"
        cat usage
    done >usages
    echo "$(awk '{ print $1 + $2 }' usages | median) $(awk '{ print $3 }' usages | median)"
}

# The same code and the same live heap, however many rounds.
rounds() {
    echo "local function tree(d) return d == 0 and {} or {tree(d - 1), tree(d - 1)} end
          for i = 1, $1 do tree(10) end"
}

echo "$(measure lua5.4 -e "$(rounds 60)") $(measure lua5.4 -e "$(rounds 600)")" | awk '{
    printf "A Lua run ten times longer: %.2f times the time (target: at most 10), ", $3 / $1
    printf "%.2f times the memory (target: the same)\n", $4 / $2 }'

readonly BLOCKS=10000000
gcc -O1 -o many_blocks "$SOURCE/tests/programs/heap/many_blocks.c"
echo "$(measure --cache-sim=no --heap=no ./many_blocks $BLOCKS) $(measure --cache-sim=no ./many_blocks $BLOCKS)" |
    awk -v blocks=$BLOCKS '{
        printf "Ten million live blocks: %.1f bytes each (target: at most 64)\n", ($4 - $2) * 1024 / blocks }'
