# Which work goes to which file under fork, exec and threads.
# shellcheck shell=bash source=tests/e2e/tool/script.bash
. "$SOURCE/tests/e2e/tool/script.bash"

pid_of() {
    sed -n 's/^pid: //p' "$1"
}

test_a_child_starts_from_zero() {
    profile ./script hundred thread hundred end outer fork ten join one end
    assert_work 201
    local child=(profile.out.*)
    assert_files "profile.out.$(pid_of "${child[0]}")" "${child[@]}"
    assert_work 10 "${child[0]}"
    assert_between 10000 11000 "$(stock_totals "${child[0]}" Ir)"
}

test_a_name_with_the_pid_gets_no_suffix() {
    local file
    expect_status 0 valgrind_tool cgprof --cgprof-out-file=%p.out ./script one fork ten join
    for file in *.out*; do
        assert_equal "$(pid_of "$file").out" "$file"
        work_in "$file" >>work
    done
    assert_equal '1 10' "$(sort -n work | xargs)"
}

test_work_before_an_untraced_exec() {
    profile ./script one fork ten exec hundred join one exec hundred
    assert_work 2
    assert_matches profile.out '^desc: Trigger: Exec$'
    assert_work 10 profile.out.*
}

test_a_failed_exec_leaves_no_trace() {
    local trace
    touch plain
    for trace in no yes; do
        profile --trace-children=$trace ./script one try-exec ./absent try-exec ./plain ten
        assert_files profile.out profile.out*
        assert_work 11
        assert_matches profile.out '^part: 1$'
    done
}

test_several_execs_with_dumps() {
    profile --trace-children=yes ./script one dump ten exec hundred dump one one exec ten ten
    assert_files 'profile.out profile.out.1 profile.out.3 profile.out.exec1 profile.out.exec2' profile.out*
    assert_work 1 profile.out.1
    assert_work 10 profile.out.exec1
    assert_work 100 profile.out.3
    assert_work 2 profile.out.exec2
    assert_work 20
}

test_combined_dumps_survive_an_exec() {
    local words=(./script one dump one try-exec ./plain ten exec hundred dump one)
    touch plain
    profile --combine-dumps=yes "${words[@]}"
    assert_files profile.out profile.out*
    assert_equal 12 "$(work_in profile.out)"
    profile --trace-children=yes --combine-dumps=yes "${words[@]}"
    assert_files 'profile.out profile.out.exec1' profile.out*
    assert_equal 12 "$(work_in profile.out.exec1)"
    assert_equal 101 "$(work_in profile.out)"
}

test_a_traced_child_in_another_folder() {
    mkdir elsewhere
    profile --trace-children=yes "$PWD/script" one fork cd elsewhere ten exec hundred join
    assert_work 1
    assert_equal '' "$(ls -A elsewhere)"
    local before=(profile.out.*.exec1)
    assert_work 10 "${before[0]}"
    assert_work 100 "${before[0]%.exec1}"
}

test_thread_names() {
    profile ./script thread name 'io worker' one end thread ten end name boss
    assert_equal '1 boss,2 io worker,3 ' "$(sed -n 's/^#:thread //p' profile.out | sort | paste -sd ,)"
}

test_separate_threads() {
    expect_status 0 valgrind_tool cgprof --cgprof-out-file=p --separate-threads=yes \
        ./script one thread ten dump ten ten end thread hundred end
    assert_files 'p-01 p-02 p-03 p.1-02' p*
    assert_work 1 p-01
    assert_work 10 p.1-02
    assert_work 20 p-02
    assert_work 100 p-03
    assert_matches p-03 '^thread: 3$'
}
