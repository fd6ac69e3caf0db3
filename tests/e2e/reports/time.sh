# Time beside counts: --time=FILE, and cgprof run --time.
# shellcheck shell=bash

test_sampled_time_is_matched_by_name() {
    printf '%s\n' 'events: Ir' 'fl=a.cpp' 'fn=int ns::busy<int>(int)' '1 80' \
        'fn=app::wait::h0123456789abcdef' '2 20' >counts.out
    printf '%s\n' 'main;ns::busy<int> 2' 'main;app::wait 7' 'main;page_fault 1' >time.folded
    expect_status 0 cgprof annotate counts.out --time=time.folded --auto=no
    assert_matches stdout '80\.0% +20\.0% +0\.25  ns::busy$'
    assert_matches stdout '20\.0% +70\.0% +3\.50  app::wait$'
    assert_matches stdout '\. +10\.0% +\.  page_fault$'
    assert_matches stdout '^90\.0% of the time'
    expect_status 2 cgprof annotate counts.out --time=missing
}

# shellcheck disable=SC2016 # the inner shell expands it
ECHO_LINE='read -r line; echo "got $line" >>runs; echo out; echo err >&2; exit 7'

test_native_run_rereads_a_file_and_is_silent() {
    echo input >input.txt
    expect_status 7 cgprof run -q --time -o profile.out sh -c "$ECHO_LINE" <input.txt
    assert_equal $'got input\ngot input' "$(<runs)"
    assert_equal "out 1" "$(<stdout) $(grep -c '^err' stderr)"
    assert_matches stderr '^Native run: [0-9.]+ s wall, [0-9.]+ s user, [0-9.]+ s system$'
    assert_matches stderr '^CPU use: +[0-9]+% of one core, [0-9]+% of all [0-9]+$'
}

test_native_run_warns_of_a_pipe() {
    echo input | expect_status 7 cgprof run -q --time -o profile.out sh -c "$ECHO_LINE"
    assert_equal $'got input\ngot ' "$(<runs)"
    assert_matches stderr 'gets no input'
}
