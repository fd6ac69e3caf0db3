# --deterministic=yes. `./dev bench repeatability` does the same with more runs.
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

assert_repeats() {
    local round
    run_in_new_surroundings 1 "$@" >first
    for round in 2 3; do
        run_in_new_surroundings $round "$@" | diff first -
    done
    rm -r 0*
}

test_every_pinned_source_repeats() {
    compile processes/noisy.c
    assert_repeats "$PWD/noisy"
    assert_equal "HOME=/nonexistent LANG=C PATH=/usr/local/bin:/usr/bin:/bin TZ=UTC0" \
        "$(grep -o '^[A-Z_]*=[^ ]*' first | xargs)"
    assert_equal "affinity 1 online 1 configured 1 core 0" "$(grep -E '^(affinity|online|configured|core) ' first | xargs)"
    assert_equal 5 "$(grep -E '^(AT_RANDOM|getrandom|u?random|rdrand) ' first | cut -d' ' -f2 | sort -u | wc -l)"
}

test_without_it_the_same_program_varies() {
    compile processes/noisy.c -static
    profile ./noisy
    mv stdout first
    profile ./noisy
    (($(diff first stdout | grep -c '^>') >= 10)) || fail "the program has no noise to remove"
}

test_interpreters_repeat() {
    # shellcheck disable=SC2016
    assert_repeats perl -e 'my %h = map { $_ => rand } 1 .. 500; print join(",", (keys %h)[0 .. 9]), time'
    assert_repeats lua5.4 -e 'local t = {} for i = 1, 500 do t["k" .. math.random(1e6)] = i end print(next(t))'
    assert_repeats sqlite3 :memory: "select random(), datetime('now')"
}

test_python_repeats() {
    need /usr/bin/python3
    assert_repeats /usr/bin/python3 -S -c 'print({str(i) for i in range(30)})'
}

test_the_seed_chooses_the_randomness_and_the_user_is_told() {
    compile processes/noisy.c -static
    profile -q --deterministic=yes --seed=1 ./noisy
    assert_matches stderr 'randomness predictable'
    mv stdout first
    profile --deterministic=yes --seed=2 ./noisy
    assert_equal "AT_RANDOM getrandom urandom random rdrand" "$(diff first stdout | awk '/^>/ { print $2 }' | xargs)"
    expect_status 2 valgrind_tool cgprof --seed=2 true
    assert_matches stderr 'needs --deterministic=yes'
}

test_cpu_models() {
    compile processes/noisy.c -static
    profile --deterministic=yes --cpu=x86-64-v2 ./noisy
    assert_equal "avx2 0 sse4.2 1" "$(grep -E '^(avx2|sse4)' stdout | xargs)"
    assert_matches profile.out '^desc: CPU: x86-64-v2$'
    profile --deterministic=yes ./noisy
    assert_matches stdout '^avx2 1$'
    expect_status 2 valgrind_tool cgprof --cpu=x86-64-v4 true
    assert_matches stderr 'must be x86-64-v2, x86-64-v3 or host'
}

test_waits_take_their_time_on_both_clocks() {
    compile processes/waits.c -static
    profile --deterministic=yes ./waits
    assert_equal 9 "$(wc -l <stdout)"
    local way own kernel
    while read -r way own kernel; do
        assert_equal 50 "$own" "virtual milliseconds of $way"
        ((kernel >= 40)) || fail "$way returned after $kernel ms"
    done <stdout
}

test_children_repeat_and_keep_what_they_are_given() {
    compile processes/noisy.c -static
    KEPT_ONE=1 DROPPED=1 profile --deterministic=yes --trace-children=yes '--keep-env=KEPT_*' \
        sh -c 'GIVEN=2 ./noisy >one; sleep 0.01; ./noisy >two'
    assert_equal "GIVEN=2 KEPT_ONE=1" "$(grep -Eo '^(GIVEN|KEPT_ONE|DROPPED|LD_PRELOAD|VALGRIND\w*)=\S*' one | sort | xargs)"
    [[ $(grep ^getrandom one) != "$(grep ^getrandom two)" ]] || fail "two children got the same numbers"
    compile processes/launcher.c -static
    assert_repeats --trace-children=yes "$PWD/launcher" "$PWD/noisy"
    assert_between 1700000000100000000 1700000001000000000 "$(awk '$1 == "clock" { print $2; exit }' first)" \
        "the time after a sleep and an exec"
}

test_the_file_records_what_a_comparison_depends_on() {
    compile processes/noisy.c -Wl,--build-id=0x0123456789abcdef
    profile --deterministic=yes --seed=5 --region=main ./noisy
    assert_matches profile.out "^desc: Valgrind: $("$VALGRIND" --version | cut -d- -f2)$"
    assert_matches profile.out '^desc: Options: .*--deterministic=yes --seed=5 --region=main$'
    assert_matches profile.out "^#:object 0123456789abcdef $PWD/noisy$"
    assert_matches profile.out '^desc: End: exit status 0$'
    expect_status 3 valgrind_tool cgprof --cgprof-out-file=profile.out sh -c 'exit 3'
    assert_matches profile.out '^desc: End: exit status 3$'
    # shellcheck disable=SC2016
    expect_status 143 valgrind_tool cgprof --deterministic=yes --cgprof-out-file=profile.out sh -c 'kill $$'
    assert_matches profile.out '^desc: End: signal$'
    assert_matches profile.out '^desc: Unpinned: the process id$'
}
