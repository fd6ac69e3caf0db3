# Groups, trees, source lookup, disassembly and the terminal.
# shellcheck shell=bash

FIXTURES=$SOURCE/tests/fixtures

view() {
    expect_status 0 cgprof_annotate "$@"
}

profile_views() {
    compile reports/views.c -O0 -static
    profile "$@" ./views
}

# The rows of the view, as names with their indentation, joined by commas.
tree_rows() {
    sed -En 's/^[ ~].*[0-9%.] +(< )?([a-z]+)  \([a-z.]+\).*/\2/p' stdout | paste -sd ,
}

test_reentered_groups_count_once() {
    view "$FIXTURES/reentry.out" --by=object --show-percs=no
    assert_matches stdout '^ +320 +220  lib$'
    assert_matches stdout '^ +321 +101  app$'
    refute_matches stdout '~'
    grep -v '^#:[tc]' "$FIXTURES/reentry.out" >edges.out
    view edges.out --by=file --show-percs=no
    assert_matches stdout '^ +~321 +220  lib.c$'
    view "$FIXTURES/shop.out" --by=object --show=Ir --show-percs=no
    assert_matches stdout '^ +10,000 +5,000  shop  \(/opt/shop\)$'
}

test_threads_parts_and_regions() {
    view "$FIXTURES/reentry.out" --by=thread --show-percs=no
    assert_matches stdout '^ +321 +321  1 first$'
    view "$FIXTURES/reentry.out" "$FIXTURES/shop.out" --by=part --show=Ir --show-percs=no
    assert_matches stdout '^ +321 +321  1$'
    assert_matches stdout '^ +10,000 +10,000  2$'
    printf '%s\n' 'creator: cgprof-0.1.0' 'events: Ir' '#:format 1' '#:region 1 0 outer' \
        '#:region 2 1 inner' fn=f '#:in-region 1' '1 5' '#:in-region 2' '1 7' 'totals: 12' >in.out
    view in.out --by=region --show-percs=no
    assert_matches stdout '^ +12 +5  outer$'
    expect_status 2 cgprof_annotate "$FIXTURES/reentry.out" --by=part --focus=compare
    assert_matches stderr 'cannot follow --focus'
}

test_trees_show_only_paths_that_ran() {
    profile_views
    view profile.out --callees=a --min-percent=0
    assert_equal a,run,cheap "$(tree_rows)"
    view profile.out --callers=dear --depth=3 --show=Ir
    assert_equal dear,run,b,main "$(tree_rows)"
    tr -d , <stdout >plain
    assert_matches plain "^ +$(inclusive dear) .*< b "
    view profile.out --top-down
    [[ $(tree_rows) == *main,b,run,dear,a,run,cheap* ]] || fail "top-down: $(tree_rows)"
    view profile.out --bottom-up --depth=2 --min-percent=10
    assert_equal dear,run,b,cheap,run,a "$(tree_rows)"
    view profile.out --hot-path
    [[ $(tree_rows) == *main,b,run,dear ]] || fail "hot path: $(tree_rows)"
    refute_matches stdout estimate
    view profile.out --callees=main --min-percent=50
    assert_equal main,b,run,dear "$(tree_rows)"
    assert_matches stdout 'main .*\[\+1\]$'
    expect_status 2 cgprof_annotate profile.out --callers=nothing
    assert_matches stderr "no function matches 'nothing'"
}

test_a_tree_from_edges_is_an_estimate() {
    view "$FIXTURES/shop.out" --callers=malloc
    assert_matches stdout '^An estimate'
    assert_equal malloc,grow,main "$(tree_rows)"
}

test_path_map_and_newer_source() {
    mkdir moved
    cp "$FIXTURES/shop.c" moved
    cp "$FIXTURES/shop.out" .
    view shop.out --path-map=/build/s=moved
    refute_matches stdout 'return malloc'
    view shop.out --path-map=/build/src/=moved
    assert_matches stdout 'return malloc'
    refute_matches stdout newer
    touch -d '1 hour ago' shop.out
    view shop.out --path-map=/build/src=moved
    assert_matches stdout '^Warning: moved/shop.c is newer than the profile'
    expect_status 2 cgprof_annotate shop.out --path-map=moved
}

test_disassembly() {
    need objdump
    profile_views --dump-instr=yes
    view profile.out --disassemble=dear --show=Ir --show-percs=no
    assert_matches stdout 'views.c:13  sink--;'
    assert_matches stdout '^ +100,000 +[0-9a-f]+  sub'
    assert_equal "$(self dear)" "$(tr -d , <stdout | awk '/Address/ { on = 1 } on { n += $1 } END { print n }')"
    view --disassemble profile.out
    assert_matches stdout 'Disassembly: cheap'
    expect_status 2 env PATH=/nonexistent "$(command -v cgprof_annotate)" --disassemble profile.out
    assert_matches stderr 'needs objdump'
    rm views
    view profile.out --disassemble=dear
    assert_matches stdout 'views was not found'
    expect_status 2 cgprof_annotate "$FIXTURES/shop.out" --disassemble
    assert_matches stderr 'dump-instr=yes'
}

on_terminal() {
    TERM=xterm script -qec "stty cols 80; cgprof_annotate $*" /dev/null | tr -d '\r' >stdout
}

test_colour_and_width() {
    need script
    unset NO_COLOR
    printf 'events: Ir\nfn=f%0200d\n1 1\n' 7 >in.out
    view in.out
    refute_matches stdout $'\e'
    view in.out --color=always
    assert_matches stdout $'\e\\[1;31m.*f0{199}7$'
    on_terminal in.out
    assert_matches stdout $'\e\\[1;31m.*f0+…'
    NO_COLOR=1 on_terminal in.out
    refute_matches stdout $'\e'
    assert_equal 80 "$(LC_ALL=C.UTF-8 wc -L <stdout)"
    on_terminal in.out --color=never
    refute_matches stdout $'\e'
}
