# callgrind_annotate's options and layout, against the script itself.
# shellcheck shell=bash

# The rows of every table with costs, without padding. The script writes a zero as 0 or a dot.
# It also counts the recursion of (below main) twice.
table_rows() {
    sed -En '/PROGRAM TOTALS/,$p' | grep -E '^[ .]*[0-9]' | sed -E 's/ +/ /g; s/^ //; :a; s/(^| )\. /\10 /; ta' |
        grep -Ev '^(0 )+[^0-9]|below main' | sort
}

assert_like_stock() {
    callgrind_annotate "$@" 2>/dev/null | table_rows >expected
    cgprof_annotate --style=callgrind "$@" | table_rows >actual
    (($(wc -l <expected) >= 3)) || fail "too few rows for $*"
    diff expected actual || fail "the tables differ for $*"
}

test_tables_parse_like_the_scripts() {
    need callgrind_annotate
    cp "$PROGRAMS/reports/views.c" .
    gcc -g -O0 -static -o views views.c
    expect_status 0 valgrind_tool callgrind --callgrind-out-file=in.out --cache-sim=yes \
        --toggle-collect=main ./views
    sed -i '/^summary:/d' in.out # on arm64, callgrind's is not the sum of its lines
    mkdir elsewhere
    cd elsewhere || return
    assert_like_stock ../in.out
    assert_like_stock ../in.out --auto=no --threshold=100 --show=Dw,Ir --show-percs=no
    assert_like_stock --sort=Dr:99,Ir:10 --context=1 ../in.out
    assert_like_stock ../in.out --tree=both --show=Ir --auto=no
    # There its calls also cost more than the total, to which cgprof cuts them.
    [[ $VALGRIND_ARCH != amd64 ]] || assert_like_stock ../in.out --inclusive=yes --threshold=90 --auto=no --tree=calling
}

test_inlined_lines_are_rows_of_their_own() {
    need callgrind_annotate
    assert_like_stock "$SOURCE/tests/fixtures/shop.out" --auto=no --threshold=100
    assert_matches actual 'inline.h:grow'
}

test_source_arguments() {
    local fixtures=$SOURCE/tests/fixtures
    expect_status 0 cgprof_annotate --auto=no "-I=$fixtures" "$fixtures/shop.out" shop.c
    assert_matches stdout 'return malloc'
    expect_status 0 cgprof_annotate --style=callgrind "-I=$fixtures" "$fixtures/shop.out" shop.c
    assert_matches stdout '^-- User-annotated source: .*shop.c'
    expect_status 2 cgprof_annotate "$fixtures/shop.out" absent.c
    assert_matches stderr 'cannot find the source file absent.c'
}

test_default_file_and_tree_option() {
    cp "$SOURCE/tests/fixtures/shop.out" callgrind.out.1
    expect_status 0 cgprof_annotate --tree=both --show=Ir --show-percs=no
    assert_matches stdout '^ +7,000 +1,200  < main'
    assert_matches stdout '^ +5,000 +1,200  >   malloc'
}
