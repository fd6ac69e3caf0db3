# CGPROF_DIR: where profiles go, where commands look, and what cgprof clean removes.
# shellcheck shell=bash

profiles_in() {
    find "$1" -maxdepth 1 -name 'cgprof.out.*' | wc -l
}

test_profiles_go_to_the_folder() {
    compile loop.s
    export CGPROF_DIR='100%p sure'
    cgprof run -q ./loop
    assert_equal 1 "$(profiles_in "$CGPROF_DIR")"
    CGPROF_DIR='new %q' valgrind_tool cgprof -q ./loop
    assert_equal 1 "$(profiles_in 'new %q')"
    cgprof run -q -o named.out ./loop
    valgrind_tool cgprof -q --cgprof-out-file=also.out ./loop
    [[ -s named.out && -s also.out ]] || fail 'a named file should not move'
    assert_equal 0 "$(profiles_in .)"
    CGPROF_DIR='' cgprof run -q ./loop
    assert_equal 1 "$(profiles_in .)"

    export CGPROF_DIR=named.out/below
    expect_status 2 cgprof run ./loop
    assert_matches stderr 'CGPROF_DIR: cannot make the folder named.out/below'
    expect_status 1 valgrind_tool cgprof ./loop
    assert_matches stderr 'CGPROF_DIR: cannot make the folder named.out/below'
}

test_a_child_that_moves_and_loses_the_variable_uses_the_same_folder() {
    compile loop.s
    mkdir elsewhere
    CGPROF_DIR=runs valgrind_tool cgprof -q --trace-children=yes --cache-sim=no \
        env -u CGPROF_DIR -C elsewhere ../loop
    assert_equal 2 "$(profiles_in runs)"
    assert_equal '' "$(ls elsewhere)"
}

test_commands_look_in_the_folder() {
    mkdir runs
    export CGPROF_DIR=runs
    cp "$SOURCE/tests/fixtures/format-1.out" cgprof.out.1
    expect_status 2 cgprof_annotate
    assert_matches stderr 'CGPROF_DIR: runs has no profile'
    cp cgprof.out.1 runs/z-old
    touch -d yesterday runs/z-old
    cgprof merge -o runs/new -r 2 runs/z-old
    echo 'newest of all' >runs/cgprof.out.notes
    expect_status 0 cgprof export --to=json
    assert_matches stderr 'reading the newest of 2, runs/new$'
    assert_equal $((2 * $(cgprof export cgprof.out.1 | jq .totals.Ir))) "$(jq .totals.Ir stdout)"
    expect_status 0 cgprof diff
    assert_matches stderr 'the two newest, runs/z-old and runs/new$'
    unset CGPROF_DIR
    expect_status 0 cgprof_annotate
    assert_matches stderr 'reading cgprof.out.1$'
}

test_clean_removes_own_profiles_only() {
    compile loop.s
    cgprof run -q -o cgprof.out.outside ./loop
    mkdir -p runs/sub
    cp cgprof.out.outside runs/sub/cgprof.out.1
    ln -s ../cgprof.out.outside runs/cgprof.out.link
    ln -s sub runs/folder-link
    mkfifo runs/cgprof.out.pipe
    cp loop runs/cgprof.out.program
    : >runs/cgprof.out.empty
    sed 's/^creator: .*/creator: callgrind-3.24.0/' cgprof.out.outside >runs/cgprof.out.callgrind
    { echo 'A profile looks like this:' && cat cgprof.out.outside; } >runs/notes.md
    find . -path './runs/*' | sort >others
    cp cgprof.out.outside 'runs/any name'
    head -n 12 cgprof.out.outside >runs/cut
    gzip <cgprof.out.outside >runs/packed.gz
    cgprof merge -o runs/merged cgprof.out.outside
    find . -path './runs/*' | sort >all

    CGPROF_DIR=runs expect_status 0 cgprof clean --dry-run
    assert_equal 4 "$(grep -c '^would remove runs/' stdout)"
    find . -path './runs/*' | sort | diff all -
    CGPROF_DIR=runs expect_status 0 cgprof clean
    assert_matches stdout '^removed runs/any name$'
    find . -path './runs/*' | sort | diff others -

    CGPROF_DIR=absent expect_status 0 cgprof clean
    expect_status 2 cgprof clean runs
    assert_equal 'removed ./cgprof.out.outside' "$(cgprof clean)"
}

test_a_file_is_no_folder() {
    local command
    echo kept >file
    for command in 'run touch ran' clean merge coverage diff annotate; do
        # shellcheck disable=SC2086
        CGPROF_DIR=./file expect_status 2 cgprof $command
        assert_matches stderr 'CGPROF_DIR: .*file.* [Nn]ot a (folder|directory)'
    done
    chmod +x file
    expect_status 2 cgprof run -o file/profile touch ran
    assert_matches stderr 'cannot write file/profile: Not a directory'
    [[ ! -e ran ]] || fail 'the program ran'
}
