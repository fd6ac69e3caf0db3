# Configuring, building in the source tree, and installing. All of it stays in the test's folder.
# shellcheck shell=bash

make_in() {
    make -s --no-print-directory -C "$@"
}

# Installs the files of a release, built in their own tree, to ./prefix by way of ./stage.
install_a_copy() {
    make_in "$BUILD" distdir distdir="$PWD/copy"
    expect_status 0 env -C copy ./configure --prefix="$PWD/prefix" CFLAGS=-O0
    expect_status 0 make_in copy -j "$(nproc)"
    assert_equal '' "$(cat stderr)" 'notices from the build'
    expect_status 0 make_in copy install DESTDIR="$PWD/stage"
    [[ ! -e prefix ]] || fail 'make install wrote outside DESTDIR'
    mv "stage$PWD/prefix" prefix
    rm -rf copy
}

test_an_installation_works_without_the_sources() {
    local top=$PWD tool_folder tool
    tool_folder=$(make_in "$BUILD" print-VALGRIND_TOOLDIR)
    tool=$(make_in "$BUILD" print-tool_name)
    install_a_copy
    assert_equal "$top/prefix/libexec/cgprof/$tool" "$(readlink "stage$tool_folder/$tool")" 'link'

    PATH=$top/prefix/bin:${PATH#"$BUILD/bin:"}
    mkdir elsewhere
    cd elsewhere || exit
    cp "$SOURCE/examples/swap.c" .
    gcc -g -Og -fno-builtin -o swap swap.c

    # The staged folder, with the link in it, stands in for Valgrind's own.
    ln -s "$tool_folder"/{vgpreload_core-*,default.supp} "$top/stage$tool_folder"
    VALGRIND_LIB=$top/stage$tool_folder expect_status 0 "$VALGRIND" --tool=cgprof ./swap
    expect_status 0 cgprof_annotate cgprof.out.*
    assert_matches stdout '1,000,405 .*malloc\(size\)'
    expect_status 0 cgprof graph cgprof.out.* -o calls.svg
    assert_matches calls.svg '<text.*swap_heap'

    expect_status 0 cgprof run -o run.out -- ./swap
    load_profile run.out
    assert_equal 1000405 "$(calls swap_heap)"
}

test_another_architecture_is_refused() {
    make_in "$BUILD" distdir distdir="$PWD/copy"
    expect_status 1 copy/configure --host=aarch64-linux-gnu
    assert_matches stderr 'cgprof runs on x86-64 Linux only, and this is aarch64'
}
