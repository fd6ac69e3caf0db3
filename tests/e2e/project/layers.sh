# scripts/check-layers, on a small tree.
# shellcheck shell=bash

make_tree() {
    mkdir -p tree/low tree/high
    printf '%s\n' '# lowest first' low high >tree/layers
    touch tree/low/low.h tree/high/high.h
    echo '#include "low/low.h"' >tree/high/high.c
    expect_status 0 "$SOURCE/scripts/check-layers" tree
}

test_an_include_from_a_higher_layer_is_found() {
    make_tree
    local spelling
    for spelling in high/high.h high.h ../high/high.h; do
        printf '\n#include "%s"\n' $spelling >tree/low/low.c
        expect_status 1 "$SOURCE/scripts/check-layers" tree
        assert_equal 'tree/low/low.c:2: low must not include from high' "$(<stdout)"
    done
}

test_a_folder_without_a_layer_is_found() {
    make_tree
    mkdir tree/new
    touch tree/new/new.c
    expect_status 1 "$SOURCE/scripts/check-layers" tree
    assert_matches stdout 'new/new.c: its folder is not in tree/layers'
}

test_a_crowded_folder_is_found() {
    make_tree
    touch tree/low/{1..40}.h
    expect_status 1 "$SOURCE/scripts/check-layers" tree
    assert_matches stdout 'tree/low: 41 files'
}
