# When the profile cannot be written: a message, a failing status, and no file that passes for whole.
# shellcheck shell=bash

test_a_full_disk_keeps_the_old_profile() {
    mkdir disk
    unshare --user --map-root-user --mount mount -t tmpfs tmpfs disk || skip 'a private tmpfs cannot be mounted'
    # shellcheck disable=SC2016
    expect_status 0 unshare --user --map-root-user --mount bash -c '
        mount -t tmpfs -o size=16k tmpfs disk && echo old >disk/profile.out
        cgprof run -q -o disk/profile.out true
        echo "$? $(ls -A disk) $(cat disk/profile.out)"'
    assert_equal '2 profile.out old' "$(cat stdout)"
    assert_matches stderr 'cannot write the profile .*No space left on device'
}

test_a_full_device_and_a_closed_pipe_fail_the_run() {
    expect_status 2 cgprof run -q -o /dev/full true
    assert_matches stderr 'No space left on device'
    local pipe
    exec {pipe}> >(true)
    wait $!
    # The dump fails while the program runs, and the program must not get the SIGPIPE.
    expect_status 2 cgprof run -q -o "/dev/fd/$pipe" --dump-every-bb=20000 sh -c 'echo survived'
    assert_equal survived "$(cat stdout)"
    assert_matches stderr 'Broken pipe'
}

test_a_lost_part_fails_the_run() {
    compile loop.s
    mkdir profile.out.1
    expect_status 2 cgprof run -q -o profile.out --dump-after=leaf ./loop
    assert_matches stderr 'cannot write the profile .*profile.out.1: Is a directory'
}

test_files_for_each_thread_are_a_whole_profile() {
    expect_status 0 cgprof run -q -o profile.out --separate-threads=yes true
    assert_consistent profile.out-01
}

test_an_unwritable_folder() {
    expect_status 2 cgprof run -q -o /proc/profile.out true
    assert_matches stderr 'cannot write.* /proc/profile.out'
}

test_a_program_that_moves_and_closes_every_descriptor() {
    mkdir elsewhere
    # shellcheck disable=SC2016
    expect_status 0 cgprof run -o profile.out perl -MPOSIX -e 'chdir "elsewhere"; POSIX::close($_) for 0 .. 1100'
    assert_consistent
    assert_matches stderr "Profile: +$PWD/profile.out"
}

test_sigkill_among_dumps_leaves_only_whole_files() {
    echo old >profile.out
    # shellcheck disable=SC2016
    expect_status 137 cgprof run -q -o profile.out --dump-every-bb=1 sh -c '
        (until [ -e "profile.out.9" ]; do :; done; kill -KILL $$) &
        while :; do :; done'
    assert_matches stderr 'no profile was written'
    assert_equal old "$(cat profile.out)"
    local file
    for file in profile.out.?; do
        assert_consistent "$file"
    done
    head -c -20 profile.out.1 >cut.out
    expect_status 2 cgprof_annotate cut.out
}

test_another_valgrind_is_noticed() {
    # shellcheck disable=SC2016
    printf '#!/bin/sh\ncase $* in *--version) echo valgrind-3.99.0 ;; *) exec %s "$@" ;; esac\n' "$VALGRIND" >other
    chmod +x other
    CGPROF_VALGRIND=$PWD/other expect_status 0 cgprof run -q true
    assert_matches stderr 'other is valgrind-3.99.0, but cgprof was built for valgrind-3'
    CGPROF_VALGRIND=$PWD/missing expect_status 2 cgprof run true
    assert_matches stderr 'missing does not run. Install valgrind-3'
    expect_status 0 cgprof run -q true
    refute_matches stderr .
}

test_a_folder_variable_that_names_a_file_is_refused_before_the_run() {
    touch file
    CGPROF_DIR='file' expect_status 1 valgrind_tool cgprof touch ran
    assert_matches stderr 'CGPROF_DIR: cannot make the folder file.*Not a directory'
    [[ ! -e ran ]] || fail 'the program ran'
}

test_a_program_behind_a_wrapper_is_named_as_not_profiled() {
    local advice='not profiled. Add --trace-children=yes'
    expect_status 0 cgprof run -q -o profile.out env /bin/true
    assert_matches stderr "WARNING: env went on as /bin/true, which is $advice"
    assert_matches profile.out "^desc: Warning: env went on as /bin/true, which is $advice"
    expect_status 0 cgprof run -q -o profile.out sh -c '/bin/true; /bin/true; :'
    assert_matches profile.out "^desc: Warning: sh started 2 programs, such as /bin/true, which are $advice"
    local choice
    for choice in yes no; do
        expect_status 0 cgprof run -q -o profile.out --trace-children=$choice env /bin/true
        refute_matches stderr .
    done
    touch not_executable
    expect_status 126 cgprof run -q -o profile.out env ./not_executable
    refute_matches profile.out '^desc: Warning'
}

test_wrappers_reach_into_an_archive_made_for_link_time_optimisation() {
    echo 'int inner(void) { return 1; }' >inner.c
    echo 'int inner(void); int outer(void) { return inner(); }' >outer.c
    echo 'int outer(void); int __wrap_inner(void) { return 0; } int main(void) { return outer(); }' >main.c
    gcc -O2 -flto -c inner.c outer.c
    gcc-ar crs core.a inner.o outer.o
    CC=gcc "$SOURCE/cgprof/compile_lto_archive.sh" core.a plain.a
    gcc -fno-lto -o main main.c -Wl,--wrap=inner plain.a
    ./main
}
