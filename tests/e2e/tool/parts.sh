# Runs in several parts: that a file is one whole run, and what many dumps cost.
# shellcheck shell=bash source=tests/e2e/tool/script.bash
. "$SOURCE/tests/e2e/tool/script.bash"

shopt -s extglob
HEAP_CHANGES=$SOURCE/tests/fixtures/heap_changes.out

# start_waiting NAME COMMAND...: starts a run of script whose "await NAME" has been reached.
start_waiting() {
    mkfifo "$1.pipe"
    "${@:2}" >"$1.pipe" 2>"$1.log" &
    head -c 1 "$1.pipe" >/dev/null
}

# assert_quiet FILE...
assert_quiet() {
    expect_status 0 cgprof export "$@"
    assert_equal '' "$(<stderr)" "warnings about $*"
}

# assert_warns REGEX FILE...
assert_warns() {
    expect_status 0 cgprof export "${@:2}"
    assert_matches stderr "warning: .*$1"
}

test_a_run_does_not_add_to_another_runs_file() {
    local run=(cgprof run -q -o p --combine-dumps=yes ./script) status=0
    start_waiting first "${run[@]}" one dump await first ten dump ten
    local first=$!
    start_waiting other "${run[@]}" one dump await other hundred
    touch first
    wait $first || status=$?
    touch other
    wait $!
    assert_equal 2 $status 'the status of the run that lost its file'
    assert_equal 1 "$(grep -c 'another run has replaced' first.log)"
    assert_quiet p
    assert_equal 101 "$(work_in p)"
}

test_an_exec_does_not_move_another_runs_file() {
    start_waiting go cgprof run -q -o p --trace-children=yes --combine-dumps=yes ./script dump await go exec one
    cgprof run -q -o p ./script ten
    touch go
    wait $!
    [[ ! -e p.exec1 ]] || fail "the other run's file was taken for the work before the exec"
}

# own_part NUMBER TRIGGER
own_part() {
    printf '%s\n' "part: $1" "desc: Trigger: $2" 'events: Ir' '#:format 1' fn=f '1 1' 'totals: 1'
}

test_a_mixed_file_is_refused() {
    { echo 'pid: 1' && own_part 1 dump && own_part 7 dump && own_part 2 dump; } >mixed
    expect_status 2 cgprof export mixed
    assert_matches stderr 'mixed:22: part 2 follows part 7, so two runs'
    { echo 'pid: 1' && own_part 1 dump && own_part 2 dump && own_part 2 dump; } >mixed
    expect_status 2 cgprof export mixed
    { echo 'pid: 1' && own_part 1 'Program termination' && own_part 2 'Program termination'; } >mixed
    expect_status 2 cgprof export mixed
}

test_processes_can_share_a_pipe() {
    valgrind_tool cgprof -q --combine-dumps=yes --cgprof-out-file=/dev/stdout \
        ./script one dump dump fork ten dump join hundred dump | cat >piped
    assert_quiet piped
    assert_equal 111 "$(work_in piped)"
}

test_files_left_by_an_earlier_run_are_noticed() {
    local tool
    for tool in cgprof callgrind; do
        valgrind_tool $tool -q "--$tool-out-file=$tool" ./script dump dump dump
        assert_quiet $tool*
        valgrind_tool $tool -q "--$tool-out-file=$tool" ./script dump
        assert_warns "the files of $tool are from more than one run" $tool*
    done
    sed -i 's/^pid: .*/pid: 7/' cgprof*
    assert_quiet cgprof cgprof.1
    assert_warns 'more than one run' cgprof*
    expect_status 0 cgprof merge cgprof*
    assert_matches stderr 'more than one run'

    cgprof run -q -o t --separate-threads=yes ./script thread dump end thread end
    assert_quiet t-* t.*
    cgprof run -q -o t --separate-threads=yes ./script thread end
    assert_warns 'more than one run' t-*
    cgprof run -q -o run.1 ./script
    cgprof run -q -o run.2 ./script
    assert_quiet run.1 run.2
}

# kill_run TOOL OPTIONS... ./script WORDS...
kill_run() {
    rm -f never.pipe
    start_waiting never env VALGRIND_LIB="$TOOLS" "$VALGRIND" -q "--tool=$1" "--$1-out-file=$1" "${@:2}" await never
    kill -KILL $!
    wait $! || true
}

test_a_killed_run_keeps_its_dumps_and_says_so() {
    kill_run cgprof --combine-dumps=yes ./script ten dump hundred
    assert_warns 'the run never ended: cgprof has dumps, and no last part' cgprof
    assert_equal 10 "$(work_in cgprof)"
    cgprof merge -o merged cgprof
    assert_matches <(cgprof_annotate merged) '^Warning: the run never ended'
    local tool
    for tool in cgprof callgrind; do
        kill_run $tool --combine-dumps=yes ./script ten dump one dump hundred
        assert_warns 'never ended' <(grep -v '^#:more' $tool)
        kill_run $tool ./script ten dump one dump hundred
        assert_quiet $tool.2
        assert_quiet <(cat $tool.1 $tool.2)
        valgrind_tool $tool -q --combine-dumps=yes --separate-threads=yes "--$tool-out-file=whole" \
            ./script dump thread dump end dump
        assert_quiet whole
    done
}

test_a_full_disk_leaves_the_earlier_dumps() {
    cgprof run -q -o whole --combine-dumps=yes ./script one dump
    local dumps blocks=$(($(wc -c <whole) / 1024 + 2))
    read -ra dumps <<<"$(printf 'dump %.0s' {1..50})"
    (ulimit -f $blocks && expect_status 2 cgprof run -q -o p --combine-dumps=yes ./script one "${dumps[@]}" ten)
    assert_equal 1 "$(grep -c 'File too large' stderr)"
    assert_warns 'never ended' p
    assert_equal 1 "$(work_in p)"
}

test_cut_off_files_of_valgrinds_tools_are_noticed() {
    local tool length
    for tool in callgrind cachegrind; do
        valgrind_tool $tool -q "--$tool-out-file=$tool" ./script one 2>/dev/null
        assert_quiet $tool
        assert_quiet <(head -c -1 $tool)
        assert_warns "never ended: .* stops before $tool's" <(head -n -2 $tool)
    done
    for length in $(seq 2000 7 2200); do
        assert_warns 'never ended' <(head -c "$length" callgrind)
    done
}

# heap_of ARGUMENT...: the figures of the heap, with its paths spelled out. Times are left out, since
# the instructions that joining a thread takes can vary.
heap_of() {
    cgprof export --contexts "$@" | jq -c '.heap | .paths as $paths |
        def spell: if . == null then [] else [$paths[.].name] + ($paths[.].parent | spell) end;
        del(.totals.lifetime, .lines[].lifetime, .contexts[].lifetime) |
        .totals, .timeline.peak_bytes, (.lines | sort[]), (.contexts | map(.path |= spell) | sort[])'
}

# Each numbered dump stands alone, so it says what the same part of a combined file must add up to.
# assert_same_as_numbered_dumps LAST_DUMP OPTIONS... PROGRAM...
assert_same_as_numbered_dumps() {
    local part filter
    rm -f apart*
    cgprof run -q -o apart "${@:2}"
    cgprof run -q -o combined --combine-dumps=yes "${@:2}"
    for part in $(seq "$1"); do
        diff <(heap_of "apart.$part"?(-01)) <(heap_of "--part=$part" combined) || fail "part $part differs"
    done
    assert_equal "$(cgprof export apart.4* | jq -c .heap.timeline)" "$(cgprof export --part=4 combined | jq -c .heap.timeline)" 'a timeline'
    for filter in --thread=1 --region='*' --focus='*'; do
        diff <(heap_of "$filter" apart*) <(heap_of "$filter" combined) || fail "the run differs with $filter"
    done
    assert_equal "$(cgprof export apart* | jq -c '.heap.totals | del(.lifetime)')" \
        "$(cgprof merge combined | cgprof export - | jq -c '.heap.totals | del(.lifetime)')" 'the merged heap'
}

test_parts_of_changes_give_the_figures_of_whole_parts() {
    compile heap/heap_dumps.c -static -pthread
    assert_same_as_numbered_dumps 12 ./heap_dumps 12 9
    assert_equal '13 12' "$(grep -c '^#:format' combined) $(grep -c '^#:heap-since' combined)"
    assert_matches combined '^#:heap-site .* -[0-9]'
    diff <(cgprof export --to=callgrind apart.9 | heap_of -) <(cgprof export --to=callgrind --part=9 combined | heap_of -)
    expect_status 0 callgrind_annotate --auto=no combined
    assert_same_as_numbered_dumps 4 --separate-threads=yes ./heap_dumps 12 9
}

test_a_part_after_contexts_were_folded_is_whole() {
    compile heap/heap_dumps.c -static -pthread
    cgprof run -q -o apart ./heap_dumps 4 50 crowd
    cgprof run -q -o combined --combine-dumps=yes ./heap_dumps 4 50 crowd
    assert_equal '1 3 4' "$(sed -n 's/^#:heap-since //p' combined | xargs)"
    diff <(cgprof_annotate --heap apart.4 | sed -n '/^At the peak/,$p') \
        <(cgprof_annotate --heap --part=4 combined | sed -n '/^At the peak/,$p')
}

test_the_heap_of_many_parts_agrees_with_dhat() {
    compile heap/heap_dumps.c -pthread
    local figures='.heap.totals | [.peak_bytes, .peak_blocks, .exit_bytes, .exit_blocks]'
    cgprof run -q -o p --combine-dumps=yes ./heap_dumps 2 500
    expect_status 0 valgrind_tool dhat --run-libc-freeres=no --dhat-out-file=dhat.out ./heap_dumps 2 500
    assert_equal "$(tr -d , <stderr | sed -nE 's/.*(t-gmax|t-end): +([0-9]+) bytes in ([0-9]+) blocks/\2 \3/p' | xargs)" \
        "$(cgprof export p | jq -r "$figures | join(\" \")")"
}

test_a_part_does_not_repeat_the_live_heap() {
    compile heap/heap_dumps.c -static -pthread
    cgprof run -q -o p --combine-dumps=yes ./heap_dumps 1000 0
    assert_between 100 1500 $(($(wc -c <p) / 1000)) 'bytes a part'
    cgprof run -q -o p --combine-dumps=yes --heap=no ./heap_dumps 3 0
    refute_matches p '^#:heap-since'
}

# Prints a run of whole parts, each with 200 sites and a timeline of 1,000 steps.
print_many_parts() {
    awk -v parts="$1" 'BEGIN { print "pid: 1"
        for (part = 1; part <= parts; part++) {
            printf "part: %d\nevents: Ir\n#:format 1\nfn=f\n#:function 1\n1 1000\n#:heap 0 1", part
            for (i = 0; i < 1000; i++) printf " %d", 200 * part - i % 2
            for (i = 1; i <= 200; i++)
                printf "\n#:heap-line %d 1 %d a.c\n#:heap-site %d 1 0 0 1 1 1 %d 1 1 0 0 0 0 0 0 0", i, i, i, part
            print "\ntotals: 1000"
        } }'
}

test_memory_does_not_follow_the_number_of_parts() {
    local command parts
    print_many_parts 100 >in.100
    print_many_parts 2100 >in.2100
    for command in html merge 'annotate --heap'; do
        for parts in 100 2100; do
            # shellcheck disable=SC2086
            ASAN_OPTIONS=quarantine_size_mb=0 /usr/bin/time -o "peak.$parts" -f %M cgprof $command -o out in.$parts
        done
        assert_between -2000 5000 $(($(<peak.2100) - $(<peak.100))) "more KiB for 2,000 more parts, in $command"
    done
    assert_matches out '^At the peak +420,000 bytes in 200 blocks'
    load_profile in.2100
    assert_equal '4096 420000' "$(jq -r '.heap.timeline | "\(.step) \(.bytes[-1])"' profile.json)"
}

test_stored_heap_changes_open() {
    local figures='.heap.totals | "\(.blocks) \(.peak_bytes) \(.exit_bytes)"' part expected
    while read -r part expected; do
        assert_equal "$expected" "$(cgprof export ${part:+"--part=$part"} "$HEAP_CHANGES" | jq -r "$figures")" "part $part"
    done <<<$'1 2 1100 1100\n2 1 1600 600\n3 0 600 100'
    assert_equal '3 1600 100' "$(cgprof export "$HEAP_CHANGES" | jq -r "$figures")"
    sed '/^part: 2/,/^totals/d' "$HEAP_CHANGES" >gap
    expect_status 2 cgprof export gap
    assert_matches stderr 'changes since part 2, which does not come before it'
    sed 's/ -1 -500 / -2 -501 /' "$HEAP_CHANGES" >negative
    for part in '' --part=3; do
        expect_status 2 cgprof export $part negative
        assert_matches stderr 'loses more blocks'
    done
}
