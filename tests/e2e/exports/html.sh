# cgprof html, used in a browser. html/scenarios.js has the clicks and the comparisons.
# shellcheck shell=bash

DISPATCH=$SOURCE/tests/fixtures/dispatch.out

# explore SCENARIO...: of report.html.
explore() {
    need chromium
    need npm
    "$SOURCE/scripts/install-node-modules"
    node "$SOURCE/tests/e2e/exports/html/scenarios.js" "$@"
}

# report PROFILE [OPTIONS...]: writes report.html and profile.json.
report() {
    cgprof html "$@" -o report.html
    load_profile "$1"
}

test_panes_agree_with_the_export() {
    gcc -g -Og -fno-builtin -static -o swap "$SOURCE/examples/swap.c"
    profile ./swap
    cgprof html profile.out -o report.html
    explore allFrames overview functions heap
}

# Also writes the exports that have inlined frames.
profile_sample() {
    g++ -g -O2 -o own_lines "$PROGRAMS/reports/own_lines.cpp"
    profile ./own_lines
    cgprof export --to=json --inlines profile.out -o inlines.json
    cgprof export --to=json --inlines --focus=std::find profile.out -o find.json
    cgprof export --to=folded --inlines profile.out -o inlines.folded
}

test_the_page_starts_with_own_lines_and_own_frames() {
    profile_sample
    cgprof html profile.out -o report.html
    explore ownSource ownLines
    explore ownTree ownFlame
    explore inlinedFocus calledFrames
    node "$SOURCE/tests/e2e/exports/html/focus_agreement.js" profile.out 25
}

test_inlines_gives_inlined_frames() {
    profile_sample
    cgprof html --inlines profile.out -o report.html
    explore ownLines ownTree inlinedFocus
}

test_own_lines_follow_a_focus_on_the_command_line() {
    profile_sample
    local options=(--focus=sort_many --focus=std::find profile.out)
    cgprof html "${options[@]}" -o report.html
    load_profile --inlines "${options[@]}"
    explore ownLines
}

profile_warehouse() {
    g++ -g -O2 -std=c++17 -o warehouse "$PROGRAMS/reports/warehouse.cpp"
    profile --cache-sim=no ./warehouse
    cgprof html profile.out -o report.html
}

test_a_program_with_long_names_by_pointer_and_by_keyboard() {
    profile_warehouse
    cgprof export --to=json --hide='*std::*' profile.out -o no-std.json
    cgprof export --to=json --inlines --hide=printf profile.out -o no-printf.json
    explore longNames movedSplit searchAsShown hideMany recursion byFile heapPaths lowRankAndBack \
        keyboardAlone
}

test_the_page_works_in_firefox() {
    local firefox focused
    firefox=$(command -v firefox-esr || command -v firefox) || skip 'Firefox is not installed'
    profile_warehouse
    { cat report.html; echo '<script>'; cat "$SOURCE/tests/e2e/exports/html/smoke.js"; echo '</script>'; } >smoke.html
    mkdir browser
    printf 'user_pref("%s", %s);\n' browser.dom.window.dump.enabled true network.dns.disabled true \
        network.manage-offline-status false network.captive-portal-service.enabled false \
        network.connectivity-service.enabled false >browser/user.js
    HOME=$PWD "$firefox" --headless --offline --no-remote --profile browser --window-size=1024,720 \
        --screenshot "$PWD/page.png" "file://$PWD/smoke.html" >browser.log 2>&1
    focused=$(jq '.functions[] | select(.name | test("Schedule<Crate.*::restock")) | .inclusive.Ir' profile.json)
    assert_equal "total: $(total Ir),name: ::restock,$(printf 'pane: %s,' 4 5 s b g)painted: 255,focused: $focused" \
        "$(sed -n 's/^smoke //p' browser.log | paste -sd ,)"
}

test_rust_has_own_lines() {
    need rustc
    rustc -g -O --edition 2021 "$PROGRAMS/languages/words.rs"
    profile --cache-sim=no ./words
    cgprof html profile.out -o report.html
    explore ownLines
}

test_own_lines_follow_threads_and_regions() {
    cat >scopes.cpp <<'END'
#include <cgprof.h>
#include <numeric>
#include <thread>
#include <vector>
static long sum(int count) {
    std::vector<int> numbers(count, 1);
    CGPROF_REGION("sum");
    return std::accumulate(numbers.begin(), numbers.end(), 0L);
}
int main(int count, char **) {
    long theirs = 0;
    std::thread worker([&] { theirs = sum(3000 * count); });
    worker.join();
    return theirs + sum(500 * count) != 3500;
}
END
    g++ -g -O2 -pthread -I"$SOURCE/include" -isystem "$VALGRIND_INCLUDEDIR" -o scopes "$PWD/scopes.cpp"
    profile ./scopes
    cgprof export --to=json --thread=2 profile.out -o thread.json
    cgprof export --to=json --region=sum profile.out -o region.json
    cgprof html profile.out -o report.html
    explore ownLinesOfScopes
}

test_changed_own_lines_come_first() {
    { echo; sed 's/i < 700/i < 200/' "$PROGRAMS/reports/own_lines.cpp"; } >own_lines.cpp
    g++ -g -O2 -o own_lines own_lines.cpp
    profile --cache-sim=no ./own_lines
    mv profile.out old.out
    profile_sample
    cgprof diff --format=json --max-rows=0 old.out profile.out -o diff.json
    cgprof html --base=old.out profile.out -o report.html
    explore ownChanges
}

test_without_own_source_the_page_has_every_frame() {
    profile_sample
    cgprof html --library=own_lines --library=own_lines.cpp profile.out -o report.html
    explore nothingOwn
}

test_paths_filters_and_keys() {
    report "$DISPATCH"
    cgprof export --to=json --focus=a "$DISPATCH" -o focus.json
    cgprof export --to=json --hide=run "$DISPATCH" -o hide.json
    explore paths clickedPath
}

test_the_page_says_where_the_cycles_go() {
    # shellcheck source=tests/e2e/reports/cycles.bash
    source "$SOURCE/tests/e2e/reports/cycles.bash"
    three_functions hot.out
    report hot.out
    explore cycles
}

test_the_page_filters_as_the_commands_do() {
    need node
    node "$SOURCE/tests/e2e/exports/html/agreement.js" 200
}

test_threads_and_regions() {
    local thread
    for thread in 1 2; do
        printf '%s\n' "part: $thread" "thread: $thread" 'events: Ir' '#:format 1' \
            "#:thread $thread worker" '#:region 1 0 step*' '#:region 2 0 steps' \
            'fn=outside' "1 $thread" '#:in-region 1' 'fn=first' "1 ${thread}0" \
            '#:in-region 2' 'fn=second' "1 ${thread}00" "totals: $((111 * thread))"
    done >in.out
    cgprof html in.out -o report.html
    cgprof export --to=json --thread=2 in.out -o thread.json
    cgprof export --to=json --region='step[*]' in.out -o region.json
    cgprof export --to=json --thread=2 --region='step[*]' in.out -o both.json
    explore scopes
}

test_many_threads_with_a_region() {
    local thread
    for thread in {1..70}; do
        printf '%s\n' "part: $thread" "thread: $thread" 'events: Ir' '#:format 1' \
            "#:thread $thread worker" '#:region 1 0 step' "fn=only$thread" "1 $thread" \
            '#:in-region 1' 'fn=shared' "1 ${thread}0" "totals: $((11 * thread))"
    done >in.out
    cgprof html in.out -o report.html
    explore manyThreads
}

test_the_tree_is_sorted_by_change_and_rates_by_what_matters() {
    printf '%s\n' 'main;large 1000' 'main;grown 10' 'main;gone 50' >old.folded
    printf '%s\n' 'main;large 1000' 'main;grown 30' >new.folded
    cgprof html new.folded --base=old.folded -o report.html
    explore treeByChange
    printf '%s\n' 'events: Ir Dr Dw D1mr D1mw' fn=walk '1 1000000 20000 10000 2000 1000' \
        fn=start_up '1 100 40 0 35 0' >in.out
    cgprof html in.out -o report.html
    explore ratesThatMatter
}

test_a_deep_flame_graph_scrolls_and_keeps_its_names() {
    local scope=warehouse::inventory::detail::ReplenishmentSchedule
    printf '%s\n' "$(printf 'f%s\n' {1..100} | paste -sd ';') 55" "$scope<Crate>::restock(int) 25" \
        "$scope<Pallet>::restock(int) 20" >in.folded
    cgprof flame in.folded -o flame.svg
    REPORT=flame.svg explore deepFlame
}

test_base() {
    sed 's/cheap/gone/' "$DISPATCH" >old.out
    cgprof export --to=json old.out -o old.json
    report "$DISPATCH" --base=old.out
    explore comparison
    printf '%s\n' 'events: Other' 'fn=f' '1 1' >other.out
    expect_status 2 cgprof html "$DISPATCH" --base=other.out
    assert_matches stderr 'no event in common'
    expect_status 2 cgprof html "$DISPATCH" --base=old.out -o old.out
}

test_edges_alone_give_a_labelled_estimate() {
    grep -v '^#:\|^creator' "$DISPATCH" >edges.out
    report edges.out
    explore estimate
}

test_a_profile_without_calls_has_no_inclusive_cost() {
    cgprof html "$SOURCE/tests/fixtures/without_calls.out" -o report.html
    explore withoutCalls
}

test_no_file_is_above_the_total() {
    cgprof html "$SOURCE/tests/fixtures/misplaced_callee.out" -o report.html
    explore groupsWithinTotal
}

test_a_pruned_tree_keeps_its_total() {
    awk 'BEGIN { for (i = 1; i <= 400; i++) for (j = 1; j <= 400; j++) print "a" i ";b" j, j }' >in.folded
    cgprof html in.folded -o report.html
    TOTAL=$((400 * 400 * 401 / 2)) explore pruned
}

test_names_and_source_stay_text_and_huge_counts_are_marked() {
    local name='</script><img src=x onerror=alert(1)>'
    printf '<!--<script>%s\r\n' "$name" >odd.c
    printf '%s\n' "cmd: x $name" 'events: Ir' 'fl=odd.c' "fn=$name" '1 9007199254740993' >in.out
    cgprof html in.out -o report.html
    NAME=$name explore hostile
}

test_own_lines_stay_text() {
    local name='</script><img src=x onerror=alert(1)>' file='<img src=y>&amp;.c' cost
    printf '\xef\xbb\xbf<!--<script>%s\r\n' "$name" >"$file"
    for cost in 5 9; do
        printf '%s\n' 'events: Ir' '#:format 2' "fl=$file" fn=main '1 1' cfl=/usr/lib/a.c 'cfn=a&lt;"|`' \
            'calls=1 1' "1 $cost" fl=/usr/lib/a.c 'fn=a&lt;"|`' "1 $cost" "totals: $((cost + 1))" >$cost.out
    done
    cgprof html 9.out --base=5.out -o report.html
    FILE=$file TEXT="<!--<script>$name" explore hostileOwnLines
}

test_source_is_found_or_left_out() {
    mkdir moved
    echo 'the_secret();' >moved/a.c
    printf '%s\n' 'events: Ir' 'fl=/gone/a.c' 'fn=f' '1 1' >in.out
    cgprof html in.out --path-map=/gone=moved -o report.html
    assert_matches report.html the_secret
    cgprof html in.out -I moved | cmp - report.html
    cgprof html in.out -I moved --no-source -o report.html
    refute_matches report.html the_secret
}

test_the_data_pane() {
    gcc -g -O2 -pthread -I"$SOURCE/include" -o patterns "$PROGRAMS/reports/data/patterns.c"
    profile --data=yes ./patterns
    report profile.out
    explore dataObjects
}
