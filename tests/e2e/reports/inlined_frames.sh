# Inlined frames in the calling-context tree, and the flame graph of own frames.
# shellcheck shell=bash
# shellcheck source=tests/e2e/exports/browser.bash
source "$SOURCE/tests/e2e/exports/browser.bash"

ESTIMATE='% of all Ir is split among inlined frames by estimate'

# profile_inlined COMPILER [ARGUMENT]: an argument adds the second path and the sort.
profile_inlined() {
    need "$1"
    "$1" -g -O2 -o inlined "$PROGRAMS/reports/inlined.cpp"
    profile ./inlined "${@:2}"
}

# path_cost EXTENDED_REGEX: the sum of the matching stacks in the file stdout.
path_cost() {
    awk -v path="$1" '{ cost = $NF; sub(/ [0-9]+$/, "") } $0 ~ path { sum += cost } END { print sum + 0 }' stdout
}

# The function table comes from the cost lines, and owes nothing to the tree.
assert_tree_has_the_rows() {
    load_profile --inlines --contexts "$1" 2>stderr
    assert_equal '[]' "$(jq -c '
        def sums: group_by([.name, .file, .object]) | map([.[0].name, ([.[].self | [.[]]] | transpose | map(add))])
            | map(select(.[1] | any(. != 0)));
        (.functions | sums) as $rows | (.contexts | sums) as $tree | ($rows - $tree) + ($tree - $rows)' profile.json)"
}

assert_methods_are_frames() {
    profile_inlined "$1"
    assert_tree_has_the_rows profile.out
    load_profile --inlines --short-names profile.out
    expect_status 0 cgprof export --to=folded --inlines --short-names profile.out
    assert_near 2000000 "$(path_cost ';main;Slow::run$')" 20
    assert_near 400000 "$(path_cost ';main;Fast::run$')" 20
    assert_near 100000 "$(path_cost ';main;Slow::run;leaf$')" 20
    assert_equal "$(inclusive Slow::run) $(total Ir)" "$(path_cost ';Slow::run') $(path_cost .)"
    refute_matches stderr "$ESTIMATE"
    expect_status 0 cgprof annotate --top-down --inlines --show=Ir profile.out
    assert_matches stdout '^ *2,000,0.* Slow::run'
    refute_matches stdout "$ESTIMATE"
    cgprof flame --own-frames=no --inlines --short-names profile.out -o flame.svg
    assert_matches flame.svg "data-cost=\"$(inclusive Fast::run)\"[^>]*><title>Fast::run&"
    expect_status 0 cgprof export --to=folded profile.out
    refute_matches stdout '::run'
}

test_gcc_s_inlined_methods_are_frames() {
    assert_methods_are_frames g++
}

test_clang_s_inlined_methods_are_frames() {
    assert_methods_are_frames clang++
}

test_filters_find_inlined_frames_on_recorded_paths() {
    profile_inlined g++
    load_profile --inlines --short-names profile.out
    local whole slow main_and_slow
    whole=$(total Ir) slow=$(inclusive Slow::run) main_and_slow=$(($(self main) + $(self Slow::run)))
    load_profile --inlines --focus=Slow::run profile.out 2>stderr
    assert_equal "$slow 1000 false" "$(total Ir) $(total AllocBytes) $(function_field leaf .estimated)"
    assert_equal 1000 "$(jq .heap.totals.bytes profile.json)"
    load_profile --inlines --ignore=Slow::run profile.out 2>>stderr
    assert_equal $((whole - slow)) "$(total Ir)"
    load_profile --inlines --hide=Slow::run profile.out 2>>stderr
    assert_equal "$main_and_slow" "$(self main)"
    assert_equal '' "$(cat stderr)"
}

test_a_split_among_paths_keeps_every_sum_and_is_noted() {
    profile_inlined g++ all
    assert_tree_has_the_rows profile.out
    local event path before
    for event in Ir Dw AllocBytes; do
        for path in ';main;either' ';second_path;either' ';sort_numbers'; do
            expect_status 0 cgprof export --to=folded --event="$event" profile.out
            before=$(path_cost "$path")
            expect_status 0 cgprof export --to=folded --event="$event" --inlines profile.out
            assert_equal "$before" "$(path_cost "$path")" "$event of $path"
        done
    done
    assert_matches stderr "$ESTIMATE"
    for path in 'annotate --top-down' flame html; do
        # shellcheck disable=SC2086 # a command and its option
        expect_status 0 cgprof $path --inlines profile.out
        assert_matches stdout "$ESTIMATE"
    done
    expect_status 0 cgprof export --inlines --focus=second_path profile.out
    assert_equal 1 "$(grep -c "$ESTIMATE" stderr)"
    expect_status 0 cgprof export --inlines profile.out
    refute_matches stderr "$ESTIMATE"
}

# shared_function PATHS COPIES: on path N, f costs N for each of its copies and as much for itself.
shared_function() {
    awk -v paths="$1" -v copies="$2" 'BEGIN {
        each = paths * (paths + 1) / 2
        print "events: Ir\n#:format 2\nfl=a.c\nfn=f\n#:function 1\n1 " each
        for (i = 1; i <= copies; i++)
            print "#:inline " i " 0 2 g" i "\n#:in-inline " i "\n3 " each
        for (i = 1; i <= paths; i++)
            print "fn=p" i "\n#:function " i + 1
        print "#:tree 1 0"
        for (i = 1; i <= paths; i++)
            print "#:context 1 " i + 1 " 0\n#:context 2 1 " i * (copies + 1)
        printf "totals: %.0f\n", each * (copies + 1)
    }' >in.out
}

test_the_split_is_in_proportion() {
    shared_function 2 1
    expect_status 0 cgprof export --to=folded --inlines in.out
    assert_equal 'p2;f 2,p2;f;g1 2,p1;f 1,p1;f;g1 1' "$(paste -sd , stdout)"
    assert_matches stderr " 100.0$ESTIMATE"
}

test_many_paths_through_many_copies_stay_in_bounds() {
    shared_function 1500 1000
    expect_status 0 cgprof export --to=folded --inlines in.out
    assert_between 100000 300000 "$(wc -l <stdout)" stacks
    assert_equal $((1500 * 1501 * 1001 / 2)) "$(path_cost .)"
    assert_matches stdout '^p1500;f;g1000 1500$'
    assert_matches stdout '^p1;f;\(small callees\) 1000$'
}

test_format_1_has_no_inlined_frames_in_its_tree() {
    shared_function 2 1
    sed -i 's/format 2/format 1/' in.out
    expect_status 0 cgprof export --to=folded --inlines in.out
    assert_equal 'p2;f 4,p1;f 2' "$(paste -sd , stdout)"
    expect_status 0 cgprof export --inlines --focus=g1 in.out
    assert_matches stderr 'estimates from calls'
}

# The path of each frame that flame.svg starts with.
drawn_paths() {
    sed -En 's/^<g class="frame" .*data-depth="([0-9]+)"><title>([^&]*).*/\1 \2/p' flame.svg |
        awk '{ depth = $1; sub(/^[0-9]+ /, ""); print path[depth] = (depth ? path[depth - 1] ";" : "") $0 }'
}

test_the_flame_graph_starts_with_own_frames() {
    profile_inlined g++ all
    load_profile --inlines --short-names profile.out
    cgprof flame profile.out -o flame.svg
    drawn_paths >paths
    assert_matches paths '^all;main;Slow::run;leaf$'
    assert_matches paths '^all;main;sort_numbers;std::sort;ordered$'
    refute_matches paths "introsort|below main$(by_processor '' '.*main')" # arm64's loader starts below main too
    assert_matches flame.svg "data-cost=\"$(total Ir)\" data-depth=\"0\""
    assert_matches flame.svg "data-cost=\"$(inclusive std::sort)\"[^>]*><title>std::sort&"
    assert_matches flame.svg '"frame hidden".*<title>std::__introsort_loop&'
    cgprof flame --own-frames=no profile.out -o flame.svg
    drawn_paths >paths
    assert_matches paths 'below main.*;main;leaf$'
    cgprof flame --library=inlined.cpp profile.out | cmp - flame.svg
}

test_a_thread_without_lines_of_its_own_is_still_drawn() {
    shared_function 2 1
    sed -i 's/^#:context 1 3 /#:tree 2 0\n&/' in.out
    cgprof flame --thread=2 in.out -o flame.svg
    assert_equal 'all all;p2 all;p2;f all;p2;f;g1' "$(drawn_paths | xargs)"
}

test_a_library_call_opens_in_a_browser() {
    need chromium
    profile_inlined g++ all
    cgprof flame profile.out | sed '$d' >flame.svg
    cat >>flame.svg <<'END'
<script>
[...document.querySelectorAll('title')].find((title) => title.textContent.startsWith('std::sort\n'))
    .parentNode.dispatchEvent(new Event('click'));
</script></svg>
END
    browse "file://$PWD/flame.svg" | tr -d '\n' | sed 's/<g /\n&/g' >page
    assert_matches page '"frame" data-within=[^>]*><title>std::__introsort_loop'
    assert_matches page '"frame hidden" data-start=[^>]*><title>ordered'
    assert_matches page 'id="frames".*translate\(0 [1-9]'
}

test_a_stray_own_line_leaves_an_inlined_function_in_its_library() {
    printf '%s\n' 'events: Ir' '#:format 2' 'fl=own.cpp' 'fn=main' '#:inline 1 0 3 outer' \
        'fi=/usr/include/a.h' '#:inline 2 1 10 middle' '#:inline 3 2 20 inner' \
        '#:in-inline 3' '30 100' '#:in-inline 2' 'fi=own.cpp' '4 1' 'totals: 101' >in.out
    load_profile --inlines in.out
    assert_equal '/usr/include/a.h' "$(function_field middle .file)"
}

# One copy of each has a line of a.h. get is also called, put has a copy with another inside, and
# most copies of size are in own.cpp. Nothing says that of move.
test_a_stray_library_line_does_not_split_an_own_function() {
    printf '%s\n' 'events: Ir' '#:format 2' fl=own.cpp fn=main '#:inline 1 0 3 get' '#:inline 2 0 4 put' \
        '#:inline 3 0 5 put' '#:inline 4 3 20 move' '#:inline 5 0 6 size' '#:inline 6 0 7 size' \
        '#:inline 7 0 8 size' '#:in-inline 3' '21 1' '#:in-inline 6' '30 2' '#:in-inline 7' '30 4' \
        '#:in-inline 4' '20 8' fi=/usr/include/a.h '9 16' '#:in-inline 1' '9 32' '#:in-inline 2' '9 64' \
        '#:in-inline 5' '9 128' '#:in-inline 0' fl=own.cpp fn=get '10 256' 'totals: 511' >in.out
    load_profile --inlines in.out
    assert_equal 'get own.cpp 288, move /usr/include/a.h 24, put own.cpp 65, size own.cpp 134' \
        "$(jq -r '[.functions[] | select(.self.Ir > 0) | "\(.name) \(.file) \(.self.Ir)"] | sort | join(", ")' profile.json)"
}
