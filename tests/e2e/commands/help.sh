# --help, the man pages and bash completion.
# shellcheck shell=bash

COMMANDS=(run annotate browse graph flame html export diff check history merge coverage clean ctl)

test_every_command_has_examples_and_a_man_page() {
    need groff
    local command
    for command in "${COMMANDS[@]}"; do
        expect_status 0 cgprof "$command" --help
        assert_matches stdout "^  .*cgprof[ _]$command"
        expect_status 0 groff -man -ww -Tascii -P-cbu "$BUILD/man/cgprof-$command.1"
        refute_matches stderr .
        assert_matches stdout '^EXAMPLES'
    done
    groff -man -Tascii -P-cbu "$BUILD/man/cgprof-run.1" "$BUILD/man/cgprof.1" >page
    assert_matches page '^ +--deterministic=no\|yes$'
    assert_matches page '^EXIT STATUS'
}

test_help_takes_a_command() {
    assert_equal "$(cgprof flame --help)" "$(cgprof help flame)"
}

# Each option of the help is an entry of its own in the man page, and completes.
test_man_pages_and_completion_have_every_option() {
    ! grep -qx "CROSS_COMPILING_TRUE=''" "$BUILD/config.log" || skip 'a cross build makes no man pages'
    local command
    # shellcheck source=scripts/completion/cgprof
    . "$SOURCE/scripts/completion/cgprof"
    for command in "${COMMANDS[@]}"; do
        cgprof "$command" --help | awk '$1 ~ /^-/ { print $1 ~ /,$/ ? $2 : $1 }' | sed 's/[=[].*//' >expected
        assert_matches expected '^--version$'
        sed -En 's/[\]//g; s/^[.]B (-., )?(--[^=[]*).*/\2/p' "$BUILD/man/cgprof-$command.1" | diff expected -
        completions cgprof "$command" -- | tr -d = | tr ' ' '\n' | diff expected -
    done
}

completions() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _cgprof "$1" "${*: -1}"
    echo "${COMPREPLY[*]}"
}

test_completion() {
    # shellcheck source=scripts/completion/cgprof_annotate
    . "$SOURCE/scripts/completion/cgprof_annotate"
    assert_equal "check clean coverage ctl" "$(completions cgprof c | tr ' ' '\n' | sort | xargs)"
    assert_equal 'off on' "$(completions cgprof ctl o | tr ' ' '\n' | sort | xargs)"
    assert_equal --deterministic= "$(completions cgprof run --det)"
    assert_equal --output= "$(completions cgprof graph file --out)"
    assert_equal --threshold= "$(completions cgprof_annotate --thres)"
    assert_equal '' "$(completions cgprof graph fil)" "what is left to file names"
}
