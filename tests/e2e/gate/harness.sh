# cgprof check with a harness, and its test for programs that the clock steers.
# shellcheck shell=bash

# The program reads its scales from variables. Both are always passed, and of one length.
scaled() {
    expect_status "$1" cgprof check -j2 --bencher=json --env=LOOP="$2" --env=SET_UP="$3" "${@:4}"
}

build_suite() {
    compile harness/suite.cpp -O2 -pthread "$@" -lbenchmark
}

# assert_ir NAME COUNT: the result in the file json is that, and up to 1% for the loop itself.
assert_ir() {
    assert_between "$2" $(($2 * 101 / 100)) "$(jq --arg name "$1" '.[$name].Ir.value | floor' json)" "Ir of $1"
}

test_each_kind_of_benchmark_has_its_known_cost_per_iteration() {
    build_suite
    scaled 0 1 1 --harness=google-benchmark --update ./suite --benchmark_filter=-extra_
    local name names=(range_for/1 "odd <a[1]> (b|c)+ \$^.*?{2} \\" own/iterations:7 own/iterations:5/repeats:1
        repeated/repeats:1 repeated/min_time:100.000/repeats:4/manual_time threads/real_time/threads:3
        batch Paused/fixture)
    assert_equal $((${#names[@]} + 1)) "$(jq length json)" 'the number of results'
    assert_ir range_for/3 6000
    for name in "${names[@]}"; do
        assert_ir "$name" 2000
    done
    assert_equal '100 120 100 5 7 100 100 100 100 300' \
        "$(sed -n 's/^context Iterations: //p' "$BASELINE" | paste -sd ' ')" 'iterations, by name'
}

# slower_loops_and_set_up BENCHMARK...
slower_loops_and_set_up() {
    local check=(--harness=google-benchmark --limit=Ir=0% "${@/#/--only=}" ./suite) factor name
    scaled 0 01 01 --update "${check[@]}"
    scaled 0 01 50 "${check[@]}"
    assert_equal $# "$(grep -c 'Ir per iteration: .* unchanged' stdout)"
    for factor in $FACTORS; do
        scaled 3 "$factor" 01 "${check[@]}"
        for name; do
            assert_ir "$name" $((10#$factor * 2000))
        done
    done
}

test_slower_loops_read_so_and_slower_set_up_does_not() {
    build_suite
    FACTORS='02 04 10' slower_loops_and_set_up Paused/fixture
    assert_matches stdout '^ +\+18,000 +2,00[0-9.]+ +20,00[0-9.]+  .*Paused_fixture'
}

test_the_newer_library_of_conda_forge() {
    need micromamba
    micromamba create -qy -p "$PWD/env" -c conda-forge 'benchmark=1.9' >log 2>&1 || skip 'conda-forge is out of reach'
    build_suite -Ienv/include -Lenv/lib -Wl,-rpath,"$PWD/env/lib"
    FACTORS=04 slower_loops_and_set_up Paused/fixture threads/real_time/threads:3
}

test_work_in_other_threads_and_rare_events_are_seen() {
    build_suite
    printf '%s\n' '[all]' 'harness = google-benchmark' 'command = ./suite --benchmark_filter=extra_[da]' \
        'limit = Allocs=+0' >cgprof.ini
    scaled 0 1 1 --update
    assert_between 200000 210000 "$(jq '.["all/extra_delegates"].Ir.value | floor' json)"
    scaled 3 2 1 --only='all/*seldom'
    assert_matches stdout 'Allocs per iteration: 0 -> 0.02, \+0.02, OVER'
    scaled 0 2 1 --only='all/*seldom' --limit=Allocs=+1
}

test_a_program_that_the_loop_starts_is_counted() {
    build_suite
    compile loop.s
    profile ./loop
    scaled 0 1 1 --harness=google-benchmark --update --only='extra_starts*' ./suite
    assert_between "$(total Ir)" $(($(total Ir) + 5000)) "$(jq '.[].Ir.value | floor' json)"
}

test_a_benchmark_that_is_not_measured_is_broken() {
    build_suite
    local check=(cgprof check -j2 --harness=google-benchmark --update)
    expect_status 2 "${check[@]}" ./suite --benchmark_filter='extra_(skips|twice)'
    assert_matches stderr "'extra_skips' is broken.* skipped itself"
    assert_matches stdout 'the result is wrong'
    assert_matches stderr "'extra_twice' is broken.* several benchmarks have this name"
    expect_status 2 "${check[@]}" true
    assert_matches stderr 'it lists no benchmark'
    expect_status 2 "${check[@]}" --only=absent ./suite
    assert_matches stderr "no benchmark matches 'absent'"
    # Mangled names are as unknown to the tool as those of a stripped program.
    expect_status 2 "${check[@]}" --demangle=no --only=batch ./suite
    assert_matches stderr 'no timed loop was seen.* do not strip'
    expect_status 2 cgprof check --harness=catch2 ./suite
    assert_matches stderr 'must be google-benchmark, regions or none'
    [[ ! -e "$BASELINE" ]] || fail 'a baseline was written'
}

test_a_harness_against_a_revision() {
    export XDG_CACHE_HOME=$PWD/cache
    build_suite
    git init -q -b main project
    cd project || exit
    cp ../suite .
    printf '%s\n' 'build = true' '[b]' 'harness = google-benchmark' 'command = sh run' >cgprof.ini
    echo 'LOOP=1 exec ./suite "$@"' >run
    git add .
    git -c user.name=test -c user.email=test@example.com commit -qm first
    sed -i s/=1/=2/ run
    expect_status 3 cgprof check -j2 --against=main --only=b/range_for/1
    assert_matches stdout 'Ir per iteration: 2,00[0-9.]+ -> 4,00[0-9.]+, \+2,000 '
}

test_each_region_of_a_rust_program_is_a_benchmark() {
    need rustc
    cp "$SOURCE/include/cgprof.rs" "$PROGRAMS/harness/markers.rs" .
    rustc -O -g -D warnings markers.rs
    assert_equal true "$(./markers)"
    scaled 0 1 1 --harness=regions --update ./markers
    assert_equal 'ended,inner,outer *,unwound' "$(jq -r 'keys | join(",")' json)"
    assert_ir inner 400000
    assert_ir 'outer *' 600000
    assert_ir ended 100000
    assert_between 1 1000000 "$(jq .unwound.Ir.value json)" 'a region that a panic ends'
    scaled 3 2 1 --harness=regions --only=inner --only=ended --limit=Ir=0% ./markers
    assert_matches stdout '^inner: regressed'
    assert_matches stdout '^ended: passed'
    sed -i 's/^benchmark ended$/benchmark renamed/' "$BASELINE"
    scaled 0 1 1 --harness=regions ./markers
    assert_matches stderr "the baseline has 'renamed', which was not run"
    expect_status 2 cgprof check --harness=regions true
    assert_matches stderr 'it entered no named region'
}

test_an_update_drops_only_what_the_program_no_longer_has() {
    printf '%s\n' '#include <cgprof.h>' \
        'int main(void) { CGPROF_REGION_BEGIN(NAME); __asm__("nop"); CGPROF_REGION_END(NAME); }' >one.c
    printf '%s\n' '#include <benchmark/benchmark.h>' \
        'void run(benchmark::State &state) { for (auto _ : state) __asm__("nop"); }' \
        'BENCHMARK(run)->Name(NAME); BENCHMARK_MAIN();' >one.cpp
    entries() { sed -n 's/^benchmark //p' "$BASELINE" | paste -sd ' '; }
    local update=(cgprof check -j2 --update --cache-sim=no) name
    for name in old young; do
        gcc -static -I"$SOURCE/include" -DNAME="\"$name\"" one.c -o marked
        g++ -DNAME="\"bm_$name\"" one.cpp -o timed -lbenchmark
        [[ $name == young ]] || expect_status 0 "${update[@]}" --name=whole ./marked
        expect_status 0 "${update[@]}" --harness=regions ./marked
        expect_status 0 "${update[@]}" --harness=regions --name=n ./marked
        expect_status 0 "${update[@]}" --harness=google-benchmark ./timed --benchmark_filter=bm
    done
    assert_equal 'bm_old bm_young n/young whole young' "$(entries)"
    expect_status 0 "${update[@]}" --harness=google-benchmark ./timed
    assert_equal 'bm_young n/young whole young' "$(entries)"
}

test_work_that_the_clock_steers_is_broken() {
    compile harness/clocked.c -static
    local kind
    for kind in deadline alarm calibration; do
        expect_status 2 cgprof check --update ./clocked steered-$kind
        assert_matches stderr 'steered by the clock.* fixed amount of work'
    done
    expect_status 2 cgprof check --update --harness=regions ./clocked steered-deadline
    assert_matches stdout '^chosen: broken'
    assert_matches stdout '^fixed: measured'
}

test_google_benchmark_without_the_harness_is_broken() {
    build_suite
    expect_status 2 cgprof check --update ./suite --benchmark_filter=range_for/1 --benchmark_min_time=0.03
    assert_matches stderr 'steered by the clock.*count\. Use --harness=google-benchmark'
}

test_ordinary_uses_of_the_clock_pass() {
    compile harness/clocked.c -static
    expect_status 0 cgprof check --update ./clocked ordinary
    expect_status 0 cgprof check --limit=Ir=0% --repeat=2 ./clocked ordinary
    refute_matches stdout Warning
    assert_equal 5 "$(grep -c ordinary runs)" 'runs, with one probe for each check'
    expect_status 0 cgprof check --update ./clocked reads-once
    assert_equal 1 "$(grep -c reads-once runs)" 'runs of a program that times no work'
}
