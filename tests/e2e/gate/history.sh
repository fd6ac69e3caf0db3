# cgprof history, git bisect, and cgprof diff of baselines.
# shellcheck shell=bash
# shellcheck source=tests/e2e/gate/repository.bash
source "$SOURCE/tests/e2e/gate/repository.bash"
# shellcheck source=tests/e2e/exports/browser.bash
source "$SOURCE/tests/e2e/exports/browser.bash"

# A round is four instructions.
make_history() {
    make_project
    sed -i '/^limit/d' project/cgprof.ini
    set_rounds 100100 && commit 'a little more'
    set_rounds 200100 && commit '<b>twice</b> & "more"'
    set_rounds undeclared && commit broken
    set_rounds 200100 && commit mended
    set_rounds undeclared && commit 'broken again'
    set_rounds 50100 && commit faster
}

history_of() {
    expect_status "$1" env -C project cgprof history "${@:2}"
}

test_steps_are_found_and_explained() {
    make_history
    snapshot >before
    history_of 0 main..work
    assert_matches stdout '^spin: Ir: .*, -199,600 .* over 5 commits, with 2 steps$'
    assert_matches stdout '^ +\+300,000 .* main.c:12 in spin$'
    assert_matches stdout '-600,000 .* also be in the 1 before it'
    assert_matches stdout '^    the build \(make\) ended with exit status 2'
    refute_matches stdout 'a little more|mended'
    assert_builds 5
    mv stdout first
    history_of 0 -q main..
    cmp first stdout
    history_of 0 HEAD -o ../all.json --limit=Ir=0% --limit=Ir:walk=0% --limit=Ir:absent=0%
    assert_builds 0
    assert_equal "$(in_project rev-list --reverse HEAD)" "$(jq -r '.commits[].id' all.json)"
    assert_equal '[0,400,400400,null,400400,null,-199600]' \
        "$(jq -c '.series[0].counts | .[0] as $first | map(if . then . - $first else . end)' all.json)"
    assert_equal '[["spin","Ir",null,[400,400000,-600000]],["spin","Ir","walk",[]]]' \
        "$(jq -c '[.series[] | [.benchmark, .event, .function, [.steps[].change]]]' all.json)"
    assert_equal "$(in_project rev-parse HEAD~4) main.c 12" \
        "$(jq -r '.series[0].steps[1] | "\(.commit) \(.own_lines[0] | "\(.file) \(.line)")"' all.json)"
    snapshot | diff before -
}

test_the_chart_is_offline_and_to_scale() {
    need chromium
    make_history
    history_of 0 main.. -o ../chart.html
    refute_matches chart.html '<script|src=|http|<b>'
    browse "file://$PWD/chart.html" >dom
    assert_matches dom '<h3 id="step-0-2">.* &lt;b&gt;twice&lt;/b&gt; &amp; "more"</h3>'
    assert_matches dom '<a href="#step-0-2" class="worse">'
    assert_matches dom '<a href="#step-0-6" class="better">'
    assert_matches dom '<path d="M[^ML]+L[^ML]+L[^ML]+M[^ML]+M[^ML]+"'
    # The rise is 400,000 and the fall 600,000.
    assert_near 150 "$(grep -o 'cy="[^"]*' dom | cut -c5- | xargs |
        awk '{ printf "%d", 100 * ($5 - $4) / ($2 - $3) + 0.5 }')" 1 'fall by rise, in percent'
}

test_a_range_that_cannot_be_measured_is_an_error() {
    make_history
    history_of 2 work..main
    assert_matches stderr 'has no commit'
    history_of 2 nowhere..HEAD
    history_of 2 HEAD~1.. --build=false
    assert_matches stderr 'no commit could be measured'
    history_of 2 HEAD~1.. -- /bin/true
    assert_matches stderr 'runs no file of the repository'
    history_of 2 HEAD~1.. -o missing/history.json
    assert_builds 0
    mv project origin && git clone -q --depth=2 "file://$PWD/origin" project
    history_of 2 HEAD~5..
    assert_matches stderr 'git fetch --unshallow'
    history_of 0 HEAD
    assert_matches stderr 'warning: the clone is shallow'
}

test_the_manuals_bisection_finds_the_commit() {
    make_project
    local rounds
    for rounds in 100000 100000 undeclared 100000 200000 200000; do
        set_rounds "$rounds" && commit "$rounds"
    done
    in_project tag v1.0 main
    local culprit
    culprit=$(in_project rev-parse HEAD~1)
    sed -n '/^git bisect start/,/^git bisect reset/p' "$SOURCE/docs/revisions.md" >bisect
    expect_status 0 env -C project sh -e ../bisect
    assert_matches stdout "^$culprit is the first bad commit"
}

test_a_harness_gives_a_series_for_each_benchmark_per_iteration() {
    make_project
    cp "$PROGRAMS/work.h" project
    cat >project/suite.cpp <<'END'
#include "rounds.h"
#include "work.h"
#include <benchmark/benchmark.h>
static void spin(benchmark::State &state) {
    for (auto _ : state) {
        long left = ROUNDS;
        COUNT_DOWN(left);
    }
}
BENCHMARK(spin)->Arg(0);
BENCHMARK_MAIN();
END
    printf '%s\n' 'build = g++ -O1 -o suite suite.cpp -lbenchmark' '[all]' 'command = ./suite' \
        'harness = google-benchmark' >project/cgprof.ini
    set_rounds 1000 && commit suite
    set_rounds 3000 && commit slower
    history_of 0 HEAD~1.. -o ../history.json
    assert_equal '[true,4000]' "$(jq -c '.series[0] | [.per_iteration, .steps[0].change]' history.json)"
    history_of 0 HEAD~1..
    assert_matches stdout 'spin/0.*: Ir per iteration: 2,0[0-9.]+ -> 6,0[0-9.]+, \+4,000 '
}

test_diff_keeps_the_fractions_of_an_iteration() {
    printf '%s\n' 'cgprof-baseline 2' 'benchmark b' per-iteration 'total Ir 10.5' 'fn 10.5 f' end >old
    sed s/10.5/12.25/ old >new
    expect_status 0 cgprof diff old new
    assert_matches stdout '^Benchmark b per iteration$'
    assert_matches stdout '10.5 +12.25 +\+1.75 .* f$'
    assert_equal 1.75 "$(cgprof diff old new --format=json | jq '.benchmarks[0].totals.Ir.change')"
    sed '/per-iteration/d; s/10.5/10/' old >new
    expect_status 2 cgprof diff old new
}

test_diff_reads_two_baselines() {
    printf '%s\n' '[same]' 'command = ./gate' '[spin]' 'command = ./revisions' '[gone]' \
        'command = ./gate' >cgprof.ini
    compile reports/gate.c -static
    compile reports/revisions.c -static
    expect_status 0 cgprof check --update --baseline=old
    compile reports/revisions.c -static -DROUNDS=3000
    sed -i s/gone/young/ cgprof.ini
    expect_status 0 cgprof check --update --baseline=new
    expect_status 0 cgprof diff <(cat old) new
    assert_matches stdout '^Benchmark gone: removed$'
    assert_matches stdout '^Benchmark young: new$'
    assert_matches stdout ' \+6,000 .* revisions.c:12$'
    assert_matches stdout ' \+8,000 .* main$'
    expect_status 0 cgprof diff --baselines <(cat old) <(cat new) --show=Ir,L1miss -o diff.json
    assert_equal '[["same",0,[]],["spin",8000,["spin"]]]' "$(jq -c '[.benchmarks[] |
        select(.status == "compared") | [.name, .totals.Ir.change, [.self[].name]]]' diff.json)"
    expect_status 0 cgprof diff "$SOURCE/tests/fixtures/baseline-1"{,} --format=markdown
    assert_matches stdout '^## Benchmark .kept.$'
    expect_status 2 cgprof diff old new --focus=spin
    expect_status 2 cgprof annotate old
    assert_matches stderr 'old:1: this is a baseline'
}

test_a_function_that_one_baseline_summed_is_not_new() {
    printf '%s\n' 'cgprof-baseline 2' 'benchmark b' 'total Ir 120' 'folded-below 10' >start
    { cat start && printf '%s\n' 'fn 100 big' 'fn 20 (other functions)' end; } >old
    { sed s/10$/5/ start && printf '%s\n' 'fn 70 big' 'fn 30 young' 'fn 8 small' \
        'fn 12 (other functions)' end; } >new
    cgprof diff old new -o diff.json
    assert_equal '["big changed","young new"]' \
        "$(jq -c '[.benchmarks[0].self[] | "\(.name) \(.status)"] | sort' diff.json)"
}

test_a_result_has_the_limits_of_the_section_that_gave_it() {
    make_project
    printf '%s\n' '#include "cgprof.h"' \
        'int main(void) { CGPROF_REGION_BEGIN("spinning"); __asm__("nop"); CGPROF_REGION_END("spinning"); }' \
        >project/main.c
    cp "$SOURCE/include/cgprof.h" project
    printf '%s\n' '[default]' 'harness = regions' 'command = ./bench' 'limit = Dr=0%' >>project/cgprof.ini
    commit regions
    expect_status 0 env -C project cgprof history HEAD~1.. --format=json
    assert_equal 'Dr Ir' "$(jq -r '[.series[] | select(.benchmark == "spinning").event] | sort | join(" ")' stdout)"
}
