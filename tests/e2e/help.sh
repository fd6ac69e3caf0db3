# --help, the man pages and bash completion.
# shellcheck shell=bash

COMMANDS=(run annotate graph flame html export diff check merge coverage clean)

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

completions() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _cgprof "$1" "${*: -1}"
    echo "${COMPREPLY[*]}"
}

test_completion() {
    # shellcheck source=scripts/completion/cgprof_annotate
    . "$SOURCE/scripts/completion/cgprof_annotate"
    assert_equal "check clean coverage" "$(completions cgprof c | tr ' ' '\n' | sort | xargs)"
    assert_equal --deterministic= "$(completions cgprof run --det)"
    assert_equal --output= "$(completions cgprof graph file --out)"
    assert_equal --threshold= "$(completions cgprof_annotate --thres)"
    assert_equal '' "$(completions cgprof graph fil)" "what is left to file names"
}
