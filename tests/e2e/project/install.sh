# Releases and clones: building, installing and uninstalling. All of it stays in the test's folder.
# shellcheck shell=bash

make_in() {
    make -s --no-print-directory -C "$@"
}

# Gives the test's folder to an ordinary user, whom as_user then runs as.
invite_user() {
    ((EUID == 0)) || return 0
    chmod a+x ..
    chown -R nobody .
}

as_user() {
    local switch=()
    ((EUID != 0)) || switch=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
    "${switch[@]}" env HOME="$PWD" PATH=/usr/local/bin:/usr/bin:/bin CFLAGS=-O0 "$@"
}

unpack_release() {
    make_in "$BUILD" distdir distdir="$PWD/$1" >/dev/null
}

assert_no_files() {
    assert_equal '' "$(find "$@" ! -type d)" "files left in $*"
}

# Installs a built tree under ./stage, which stands in for /, and runs the commands of the README.
check_system_installation() {
    local top=$PWD tool_folder tool
    tool_folder=$(make_in "$BUILD" print-VALGRIND_TOOLDIR)
    tool=$(make_in "$BUILD" print-tool_name)
    expect_status 0 make_in "$1" install DESTDIR="$top/stage"
    [[ ! -e prefix ]] || fail 'make install wrote outside DESTDIR'
    assert_equal "$top/prefix/libexec/cgprof/$tool" "$(readlink "stage$tool_folder/$tool")" 'link'
    ln -s "stage$top/prefix" prefix
    mv "$1" away
    "$SOURCE/tests/main-job" "$top/prefix"

    ln -s "$tool_folder"/{vgpreload_core-*,default.supp} "stage$tool_folder"
    compile loop.s
    VALGRIND_LIB=$top/stage$tool_folder expect_status 0 "$VALGRIND" --tool=cgprof ./loop
    expect_status 0 prefix/bin/cgprof_annotate cgprof.out.*
    assert_matches stdout '5,487 +Ir'
    expect_status 0 prefix/bin/cgprof graph cgprof.out.* -o calls.svg
    assert_matches calls.svg '<text.*leaf'
    rm "stage$tool_folder"/{vgpreload_core-*,default.supp} prefix

    mv away "$1"
    expect_status 0 make_in "$1" uninstall DESTDIR="$top/stage"
    assert_no_files stage
}

check_user_installation() {
    expect_status 0 as_user make -s -C "$1" install
    assert_matches stdout 'so the tool is not linked there'
    cp "$SOURCE/tests/main-job" .
    mv "$1" away
    as_user ./main-job "$PWD/prefix"
    mv away "$1"
    expect_status 0 as_user make -s -C "$1" uninstall
    assert_no_files prefix
    rm -r prefix
}

# Builds in the source tree, and installs as an ordinary user and as whoever runs the tests.
check_installations() {
    invite_user
    expect_status 0 as_user env -C "$1" ./configure --prefix="$PWD/prefix"
    expect_status 0 as_user make -s -C "$1" -j "$(nproc)"
    assert_equal '' "$(cat stderr)" 'notices from the build'
    if ! as_user test -w "$(make_in "$1" print-VALGRIND_TOOLDIR)"; then
        check_user_installation "$1"
    fi
    check_system_installation "$1"
}

only_if_asked() {
    [[ ${TEST_RELEASE:-} == yes ]] || skip 'it builds everything again; TEST_RELEASE=yes runs it, as in CI'
}

test_a_release_installs_runs_and_uninstalls() {
    only_if_asked
    unpack_release release
    check_installations release
}

# Its archive has only what is committed, and distcheck builds, installs and uninstalls that.
test_a_clone_passes_distcheck() {
    only_if_asked
    [[ -e $SOURCE/.git ]] || skip 'this is not a git checkout'
    git clone --quiet "file://$SOURCE" clone
    expect_status 0 autoreconf --install clone
    expect_status 0 env -C clone ./configure
    CFLAGS=-O0 expect_status 0 make -s -C clone -j "$(nproc)" distcheck
    assert_matches stdout 'archives ready for distribution'
}

test_another_architecture_is_refused() {
    unpack_release release
    expect_status 1 release/configure --host=riscv64-linux-gnu
    assert_matches stderr 'cgprof runs on x86-64 and arm64 Linux only, and this is riscv64'
}
