# What the command lines of all commands have in common.
# shellcheck shell=bash

DISPATCH=$SOURCE/tests/fixtures/dispatch.out

test_a_switch_takes_yes_or_no() {
    compile loop.s
    expect_status 2 cgprof check --update=no ./loop
    assert_matches stderr 'there is no baseline'
    expect_status 2 cgprof check --update=later ./loop
    [[ ! -e "$BASELINE" ]] || fail 'a baseline was written'
    expect_status 0 cgprof check --update=yes ./loop
    assert_matches "$BASELINE" '^benchmark default'

    expect_status 0 cgprof flame --inverted=yes "$DISPATCH"
    assert_matches stdout Inverted
    expect_status 0 cgprof flame --inverted=no "$DISPATCH"
    refute_matches stdout Inverted
}

test_a_missing_value_is_named() {
    expect_status 2 cgprof check --only
    assert_matches stderr '--only needs a value'
    expect_status 2 cgprof flame "$DISPATCH" --title
    assert_matches stderr '--title needs a value'
}

# keeps FILE ARGUMENT...: cgprof refuses to write over the file.
keeps() {
    cp "$1" copy
    expect_status 2 cgprof "${@:2}" "$1"
    assert_matches stderr 'would replace'
    cmp "$1" copy
}

test_no_output_replaces_an_input() {
    local command
    compile loop.s
    cp "$DISPATCH" old.out
    for command in flame graph html; do
        keeps old.out "$command" --base=old.out "$DISPATCH" -o
    done
    keeps old.out annotate --time=old.out "$DISPATCH" -o
    keeps loop coverage --binary=loop "$DISPATCH" -o
    keeps loop export --to=bolt --binary=loop "$DISPATCH" -o

    printf '[loop]\ncommand = ./loop\n' >cgprof.ini
    expect_status 0 cgprof check --update
    keeps "$BASELINE" check -o
    keeps cgprof.ini check --markdown

    expect_status 2 cgprof run -o loop ./loop
    assert_matches stderr 'would replace the program'
    assert_equal ELF "$(head -c 4 loop | tail -c 3)"
}

test_a_picture_is_not_written_to_a_terminal() {
    need script
    expect_status 2 script -qec "cgprof graph --format=png '$DISPATCH'" terminal
    assert_matches terminal 'png is a binary format'
}

# The profile does not end until the progress has been seen, and is too short to fill a buffer.
test_progress_shows_while_reading() {
    need script
    # shellcheck disable=SC2016
    expect_status 0 script -qfec '{
        for turn in $(seq 100); do
            [ "$turn" -gt 20 ] || echo "a 1"
            if grep -q "Reading the pro[f]ile" terminal; then touch seen; break; fi
            sleep 0.2
        done
    } | cgprof export -o out.json -' terminal
    [[ -e seen ]] || fail 'nothing was shown before the end'
}
