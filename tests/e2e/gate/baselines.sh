# A baseline for each architecture.
# shellcheck shell=bash

HERE=$(by_processor x86-64 arm64)
THERE=$(by_processor arm64 x86-64)

# Records a baseline here, and writes the file `foreign` as the other architecture would have.
record_both() {
    compile loop.s
    expect_status 0 cgprof check --update ./loop
    assert_matches "$BASELINE" "^setting Architecture: $HERE$"
    sed "/^setting Architecture/s/$HERE/$THERE/" "$BASELINE" >foreign
}

test_another_architectures_baseline_is_neither_compared_nor_replaced() {
    record_both
    cp foreign before
    local options
    for options in '' --update '--update --name=new' --limit=Ir=1000000; do
        # shellcheck disable=SC2086
        expect_status 2 cgprof check --baseline=foreign $options ./loop
        assert_matches stderr "foreign was recorded on $THERE, and this machine is $HERE.*baseline\.$HERE"
        cmp foreign before
    done
    cgprof diff foreign "$BASELINE" >report
    assert_matches report "warning: .*different architectures \($THERE and $HERE\)"
}

test_a_baseline_that_names_none_is_of_x86_64() {
    record_both
    sed -E '1s/2/1/; /^(setting Architecture|file|line|other-lines)/d' "$BASELINE" >released
    expect_status "$(by_processor 0 2)" cgprof check --baseline=released --limit=Ir=0% ./loop
    refute_matches stdout Differs
    cgprof diff released "$BASELINE" >report
    assert_equal "$(by_processor 0 1)" "$(grep -ci architecture report)"
}

test_each_architecture_has_its_own_file() {
    record_both
    local theirs
    theirs=$(by_processor cgprof.arm64.baseline cgprof.baseline)
    rm "$BASELINE"
    cp foreign "$theirs"
    expect_status 2 cgprof check ./loop
    assert_matches stderr "there is no baseline $BASELINE. Record one for $HERE"
    expect_status 0 cgprof check --update ./loop
    expect_status 0 cgprof check --limit=Ir=0% ./loop
    cmp foreign "$theirs"
}

test_one_configuration_serves_both() {
    compile loop.s
    mkdir v1.0
    printf '%s\n' 'baseline = v1.0/perf.txt' 'options.x86-64 = --cpu=x86-64-v2' 'options.arm64 = --cpu=armv8-a' \
        '[a]' 'command = ./loop' "limit.$HERE = Ir=5487" "limit.$THERE = Ir=1" >cgprof.ini
    expect_status 0 cgprof check --update
    assert_matches "v1.0/perf$(by_processor '' .arm64).txt" "^setting CPU: $(by_processor x86-64-v2 armv8-a)$"
    expect_status 0 cgprof check
    assert_matches stdout 'within the limit of 5487'
    sed -i "1i baseline.$HERE = mine" cgprof.ini
    expect_status 2 cgprof check
    assert_matches stderr 'there is no baseline mine\. '
    echo 'limit.amd64 = Ir=1' >>cgprof.ini
    expect_status 2 cgprof check
    assert_matches stderr "cgprof.ini:9: there is no key 'limit.amd64'.* \.x86-64 or \.arm64"
}

test_cmake_names_a_baseline_for_arm64() {
    need cmake
    printf '%s\n' 'cmake_minimum_required(VERSION 3.13)' 'project(example NONE)' 'enable_testing()' \
        "include(\"$SOURCE/cmake/cgprof-config.cmake\")" 'cgprof_add_check(NAME plain COMMAND true)' \
        'cgprof_add_check(NAME bare COMMAND true BASELINE v1.0/perf)' \
        'cgprof_add_check(NAME named COMMAND true BASELINE arm64.txt)' >CMakeLists.txt
    local processor expected
    while read -r processor expected; do
        expect_status 0 cmake -B "$processor" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$processor"
        assert_equal "$expected" "$(sed -n "s|.*--baseline=$PWD/\([^\"]*\).*|\1|p" "$processor/CTestTestfile.cmake" | xargs)"
    done <<'END'
x86_64 plain.baseline v1.0/perf arm64.txt
aarch64 plain.arm64.baseline v1.0/perf.arm64 arm64.txt
END
}
