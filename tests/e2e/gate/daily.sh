# cgprof check from day to day: new benchmarks, gains, globs, and what is kept.
# shellcheck shell=bash

test_a_new_benchmark_passes_unless_nothing_is_compared() {
    compile reports/gate.c -static
    printf '%s\n' '[old]' 'command = ./gate' >cgprof.ini
    expect_status 0 cgprof check --update
    printf '%s\n' '[young]' 'command = ./gate' >>cgprof.ini
    expect_status 0 cgprof check --markdown=md
    assert_matches stdout '^young: new$'
    assert_matches stdout '^Benchmarks: 1 new, 1 passed$'
    assert_matches md 'young.*\| new \|$'
    expect_status 3 cgprof check --only=young --limit=Ir=5
    assert_matches stdout 'Ir: [0-9,]+, new, OVER the limit of 5$'
    sed -i 's/^\[old/[renamed/' cgprof.ini
    expect_status 2 cgprof check
    assert_matches stderr 'nothing was compared. Record it with --update'
    assert_equal 2 "$(grep -c 'Record it' stdout)" 'pieces of advice, for two benchmarks'
    assert_matches stderr "the baseline has 'old', which was not run"
}

test_a_large_gain_asks_whether_the_work_was_done() {
    compile reports/revisions.c -static -DROUNDS=100000
    expect_status 0 cgprof check --update ./revisions
    compile reports/revisions.c -static -DROUNDS=95000
    expect_status 0 cgprof check ./revisions
    refute_matches stdout gain
    compile reports/revisions.c -static -DROUNDS=10
    expect_status 0 cgprof check ./revisions
    assert_matches stdout 'large gain: Ir fell by 9[0-9.]+%. Is the work still done.*--update'
    assert_matches stdout '^ +-399,960 .* spin$'
}

test_a_glob_limits_each_function_and_event() {
    compile reports/gate.c -static
    local check=(cgprof check --region=compute --region=allocate)
    expect_status 0 "${check[@]}" --update ./gate
    expect_status 0 "${check[@]}" --limit='Ir:*te=0%' ./gate
    assert_matches stdout 'each of [0-9]+ functions'
    compile reports/gate.c -static -DNOP
    expect_status 3 "${check[@]}" --limit='Ir:*te=0%' ./gate
    assert_matches stdout 'Ir in compute: .* \+1 .*OVER'
    refute_matches stdout 'Ir in allocate'
    compile reports/gate.c -static -DLEAK
    expect_status 3 "${check[@]}" --limit='Alloc*=0%' ./gate
    assert_matches stdout 'Allocs: 1 -> 2'
    assert_matches stdout 'AllocBytes: 8 -> 16'
    expect_status 2 "${check[@]}" --limit='Ir:nothing*=0%' ./gate
    expect_status 2 "${check[@]}" --limit='B*=0%' ./gate
    expect_status 2 "${check[@]}" --limit=D1rate=0% ./gate
}

test_a_derived_event_is_limited_without_being_recorded() {
    compile reports/gate.c -static
    expect_status 0 cgprof check --update ./gate
    local sum
    sum=$(awk '$1 == "total" && $2 ~ /^(I1mr|D1mr|D1mw)$/ { sum += $3 } END { print sum }' "$BASELINE")
    expect_status 0 cgprof check --limit="L1miss=$sum" --limit=EstCycles:compute=0% ./gate
    expect_status 3 cgprof check --limit="L1miss=$((sum - 1))" ./gate
    expect_status 3 cgprof check --limit=L1miss=10% ./gate fork
    assert_matches stdout 'Function \(self cost\)'
    expect_status 2 cgprof check --update --limit=L1miss=0% --cache-sim=no ./gate
    assert_matches stderr 'no event L1miss'
}

test_another_compiler_flag_or_setting_is_shown_as_a_difference() {
    compile reports/gate.c -static
    expect_status 0 cgprof check --update ./gate
    compile reports/gate.c -static -funroll-loops
    expect_status 2 cgprof check --branch-sim=yes ./gate
    assert_matches stdout 'in the baseline: Options: --branch-sim=no$'
    assert_matches stdout 'in this run: +Options: --branch-sim=yes$'
    assert_matches stdout 'in the baseline: Compiler flags of gate: without -funroll-loops$'
    assert_matches stdout 'in this run: +Compiler flags of gate: -funroll-loops$'
    need clang
    clang -O1 -static -o gate "$PROGRAMS/reports/gate.c"
    expect_status 0 cgprof check --limit=Ir=900% ./gate
    assert_matches stdout "in this run: +Compiler of gate: .*clang version $(clang -dumpversion)"
}

test_an_unrelated_edit_changes_few_lines_of_the_baseline() {
    need g++
    cp "$SOURCE/examples/words.cpp" .
    local check=(cgprof check --input="$SOURCE/COPYING")
    g++ -g -O2 -static -o words words.cpp
    expect_status 0 "${check[@]}" --update ./words
    cp "$BASELINE" before
    sed -i '1i void unused() { asm volatile(".skip 1000, 0x90"); }' words.cpp
    g++ -g -O2 -static -o words words.cpp
    expect_status 0 "${check[@]}" --update --baseline=exact ./words
    expect_status 0 "${check[@]}" --update ./words
    assert_between 40 500 "$(grep -cvxFf before exact)" 'lines that differ in a new baseline'
    assert_between 1 12 "$(grep -cvxFf before "$BASELINE")" 'changed lines'
    diff <(grep ^total exact) <(grep ^total "$BASELINE")
    expect_status 2 "${check[@]}" --limit=I1mr:main=0% ./words
    assert_matches stderr 'only rough counts'
    expect_status 0 "${check[@]}" --limit=I1mr:main=0% --update ./words
    cmp exact "$BASELINE"
}

test_profiles_and_a_page_are_kept() {
    compile reports/gate.c -static
    local check=(cgprof check --name='a/<b>' --region=compute --keep=out/kept) file=out/kept/a+2F+3Cb+3E
    expect_status 0 "${check[@]}" --update ./gate
    expect_status 3 "${check[@]}" ./gate fork
    assert_matches "$file.html" '<h1>a/&#60;b&#62;</h1>'
    assert_matches "$file.html" '\+3,003</td>.*gate.c:13 in compute'
    assert_matches "$file.html" 'href="a.2F.3Cb.3E.profile.html"'
    [[ -s $file.profile.html && -s $file@2.out ]] || fail "kept: $(ls out/kept)"
    expect_status 0 "${check[@]}" ./gate
    assert_equal "$file.out" "$(echo out/kept/*)"
    load_profile "$file.out"
    assert_matches "$BASELINE" "^total Ir $(total Ir)$"
}

test_no_file_of_the_users_is_replaced() {
    compile reports/gate.c -static
    cp gate a.out && echo mine >b.html && echo mine >input
    printf '%s\n' '[b]' 'command = ./gate' 'input = input' >cgprof.ini
    expect_status 2 cgprof check --update --keep=. --name=a ./a.out
    assert_matches stderr 'would replace ./a.out, which cgprof did not write'
    expect_status 0 cgprof check --update --keep=.
    expect_status 3 cgprof check --keep=. --limit=Ir=1
    assert_matches stderr 'would replace ./b.html'
    local file
    for file in gate input cgprof.ini; do
        expect_status 2 cgprof check --junit="$file"
        assert_matches stderr 'a report would replace'
        expect_status 2 cgprof history HEAD -o "$file"
        assert_matches stderr 'a report would replace'
    done
    cmp gate a.out
    assert_equal 'mine mine' "$(cat b.html input | paste -sd ' ')"
}

test_an_edit_of_the_projects_library_is_no_difference() {
    build_library() { echo "int own = $1;" | gcc -shared -fPIC -Wl,--build-id -xc - -o libown.so; }
    build_library 1
    compile reports/gate.c -Wl,--no-as-needed "$PWD/libown.so"
    expect_status 0 cgprof check --update ./gate
    build_library 2
    expect_status 0 cgprof check ./gate
    refute_matches stdout Differs
    sed -i -E 's/^(context Library [^:]*): .*/\1: 0123/' "$BASELINE" # as format 1 has them
    expect_status 0 cgprof check ./gate
    assert_matches stdout 'Differs.* Library libc\.so'
    refute_matches stdout libown
}

test_the_build_runs_first() {
    printf '%s\n' "build = gcc -static -o gate '$PROGRAMS/reports/gate.c'; true # quietly" \
        '[a]' 'command = ./gate' >cgprof.ini
    expect_status 0 cgprof check --update
    expect_status 2 cgprof check --build='echo no such luck; exit 7'
    assert_matches stderr 'exit status 7'
    assert_matches stderr '\| no such luck'
}

test_a_build_can_stand_in_quotes() {
    printf '#!/bin/sh\ntouch built\n' >'my build' && chmod +x 'my build'
    local build
    for build in '"touch built"' "'touch built' # now" '"./my build"' '"true"; touch built'; do
        printf '%s\n' "build = $build" '[a]' 'command = rm built' >cgprof.ini
        expect_status 0 cgprof check --update --cache-sim=no
    done
}

test_a_baseline_of_format_1_passes_without_remarks_on_compilers() {
    compile reports/gate.c -static
    expect_status 0 cgprof check --update ./gate
    sed -i -E '1s/2/1/; /^(setting Architecture: x86-64|context Compiler|file|line|other-lines)/d' "$BASELINE"
    expect_status 0 cgprof check --limit=Ir=0% --limit=L1miss=0% ./gate
    refute_matches stdout Differs
}
