# cgprof coverage.
# shellcheck shell=bash

# train OUTPUT PROGRAM [ARGS...]
train() {
    expect_status 0 cgprof run -q --feedback -o "$@"
}

train_on_ten() {
    compile reports/coverage.c -O0 "$@"
    train ten.out ./coverage 10
}

# line_of TEXT
line_of() {
    grep -nF -- "$1" "$PROGRAMS/reports/coverage.c" | cut -d: -f1
}

# covered NAME JQ_PATH: from the file coverage.json
covered() {
    jq -c --arg name "$1" ".functions[] | select(.name == \$name) | $2" coverage.json
}

test_lines_agree_with_gcov() {
    need gcov
    gcc -O0 --coverage -o instrumented "$PROGRAMS/reports/coverage.c"
    ./instrumented 10 >/dev/null
    gcov --json-format --stdout ./*.gcda >gcov.json
    train_on_ten
    cgprof coverage --to=json -o coverage.json ten.out

    jq -r '.files[].lines[] | "\(.line_number) \(.count)"' gcov.json | sort >theirs
    jq -r '.files[].lines[] | "\(.line) \(.count)"' coverage.json | sort >ours
    assert_between 25 40 "$(wc -l <theirs)" 'lines'
    # gcov puts the entry on a function's heading and the labels on lines of their own.
    local line count
    while read -r line count; do
        sed -n "${line}p" "$PROGRAMS/reports/coverage.c" >text
        assert_matches text '^(static )?int .*\)$|^ *(case .|default):$'
    done < <(comm -23 theirs ours)
    # The code that enters and leaves a function is on its braces.
    while read -r line count; do
        sed -n "${line}p" "$PROGRAMS/reports/coverage.c" >text
        assert_matches text '^[{}]$'
        [[ $(<text) == '}' ]] || grep -qx "$((line - 1)) $count" theirs || fail "entries at $line"
    done < <(comm -13 theirs ours)

    assert_equal \
        "$(jq -c '[.files[].functions[] | [.start_line, .name, .execution_count]] | sort' gcov.json)" \
        "$(jq -c '[.functions[] | [.line, .name, .calls]]' coverage.json)"
}

test_call_sites_and_branches() {
    train_on_ten
    cgprof coverage --to=json -o coverage.json ten.out
    assert_equal "[[\"main\",$(line_of 'classify(i)'),10],[\"main\",$(line_of 'classify(1)'),1]]" \
        "$(covered classify '[.call_sites[] | [.caller, .line, .calls]]')"
    # gcc jumps over the body of an if. Of 0 to 9 and 1, three are multiples of 4.
    assert_equal '[11,8]' \
        "$(covered classify ".branches[] | select(.line == $(line_of '% 4')) | [.executed, .taken]")"
    assert_equal '{"reached":0,"all":2}' "$(covered never_called .totals.outcomes)"
    assert_equal '{"reached":3,"all":4}' "$(jq -c .totals.functions coverage.json)"

    cgprof coverage ten.out >tables
    assert_matches tables '^ +3/4 +75.0% .*/coverage.c$'
    assert_matches tables '^ +0 +0/5 +0.0% +0/2 +0.0%  coverage.c:[0-9]+ never_called$'
    cgprof coverage --function='class*' ten.out >details
    assert_matches details "^ +11 +8 +72.7%  coverage.c:$(line_of '% 4') at 0x"
    assert_matches details "Not reached: coverage.c:$(line_of 'return never_called')\$"
    refute_matches details factorial
}

test_genhtml_reads_the_export() {
    need genhtml
    train_on_ten
    cgprof coverage --to=lcov -o ten.info ten.out
    assert_matches ten.info '^FNDA:5,factorial$'
    assert_matches ten.info "^BRDA:$(line_of 'value > 3'),0,1,-\$"
    expect_status 0 genhtml --branch-coverage -o html ten.info
    refute_matches stderr 'ERROR|WARNING: [^(]|\(inconsistent'
    local counts
    cgprof coverage --to=json ten.out |
        jq -r '.totals | "\(.lines.reached) of \(.lines.all) lines",
            "3 of 4 functions", "\(.outcomes.reached) of \(.outcomes.all) branches"' >expected
    while read -r counts; do assert_matches stdout "\\($counts\\)"; done <expected
}

test_the_export_meets_the_rules_of_genhtml_2() {
    need genhtml
    local level
    for level in -O0 -O2; do
        compile reports/nested.cpp $level
        train nested.out ./nested
        expect_status 0 cgprof coverage --to=lcov -o nested.info nested.out
        assert_equal '' "$(awk -f "$SOURCE/tests/e2e/exports/lcov_rules.awk" nested.info)" "with $level"
        sed -n '/^SF:.*nested.cpp$/,/^end_of_record/p' nested.info >own.info
        assert_matches own.info '^FNDA:1,main$'
        assert_matches own.info '^FNDA:0,_Z6unusedi$'
        assert_matches own.info '^FNDA:1,_Z17inlined_or_calledi$'
        if [[ $level == -O0 ]]; then
            assert_matches own.info '^FN:17,_Z17inlined_or_calledi$'
            assert_matches own.info '^FNDA:0,_ZZ4mainENKUlvE_clEv$'
            assert_matches stderr 'warning: genhtml refuses .* \(branches: [1-9][0-9]*, functions: 0\)'
        fi
        expect_status 0 genhtml --branch-coverage --demangle-cpp -o html nested.info
    done
}

test_rust_reaches_genhtml_without_its_standard_library() {
    need rustc
    need genhtml
    cp "$PROGRAMS/languages/words.rs" .
    rustc -g --edition 2021 words.rs
    train words.out ./words
    expect_status 0 cgprof coverage --to=lcov -o all.info words.out
    assert_matches stderr 'source file that it cannot read.*lcov --extract'
    assert_equal '' "$(awk -f "$SOURCE/tests/e2e/exports/lcov_rules.awk" all.info)"
    expect_status 0 lcov --extract all.info "$PWD/*" -o own.info
    assert_matches own.info '^FNDA:3,.*count_words'
    assert_matches own.info "^DA:$(grep -n or_default words.rs | cut -d: -f1),6000\$"
    expect_status 0 genhtml -o html own.info
}

test_two_functions_of_one_symbol_and_file_stay_apart_for_lcov() {
    printf '%s\n' '#ifdef FIRST' 'int main(void) { return 0; }' '#else' 'int main(void) { return 0; }' \
        '#endif' >both.c
    gcc -g -DFIRST -o first both.c
    gcc -g -o second both.c
    train first.out ./first
    train second.out ./second
    assert_equal 'FN:2,main FN:4,main.line.4' \
        "$(cgprof coverage --to=lcov first.out second.out | grep ^FN: | xargs)"
}

test_profiles_are_summed() {
    train_on_ten -static
    mkdir runs
    mv ten.out runs/cgprof.out.1
    cp coverage copy
    train runs/cgprof.out.2 ./copy 3
    CGPROF_DIR=runs cgprof coverage --to=json -o coverage.json
    assert_equal 15 "$(covered classify .calls)"
    cgprof coverage --to=json --part=2 -o coverage.json runs/*
    assert_equal '[4,4]' "$(covered classify '[.calls, .branches[0].executed]')"
}

test_a_library() {
    gcc -g -shared -fPIC -Dmain=work -o libwork.so "$PROGRAMS/reports/coverage.c"
    echo 'int work(int, char **); int main(int c, char **v) { work(c, v); return work(c, v); }' >main.c
    gcc -g -o main main.c "$PWD/libwork.so"
    train main.out ./main 10
    cgprof coverage --to=json -o coverage.json main.out
    assert_equal '["main"]' "$(jq -c '[.functions[].name]' coverage.json)"
    cgprof coverage --to=json -o coverage.json --binary=main --binary=libwork.so main.out
    assert_equal '1 2 22' "$(covered main .calls) $(covered work .calls) $(covered classify .calls)"
    assert_equal '[["main",2]]' "$(covered work '[.call_sites[] | [.caller, .calls]]')"
    gcc -g "$(by_processor -fcf-protection -mbranch-protection=bti)" \
        -Wl,-z,"$(by_processor ibtplt force-bti,-z,pac-plt)" -o main main.c "$PWD/libwork.so"
    train main.out ./main
    cgprof coverage --to=json -o coverage.json --binary=libwork.so main.out
    assert_equal '[["main",2]]' "$(covered work '[.call_sites[] | [.caller, .calls]]')"
}

test_optimised_cpp() {
    cat >shapes.cpp <<'END'
#include <cstdlib>
volatile int sink;
static inline void store(int value)
{
    sink = value;
}
template <typename A, typename B> [[gnu::noipa]] void pair(A a, B b)
{
    store(a);
    if (b > 100)
        abort();
    store(b);
}
template void pair(char, int);
int main(int argc, char **)
{
    for (int i = 0; i < 7; i++)
        pair(i, argc);
    if (sink > 100)
        abort();
}
END
    g++ -g -O2 -freorder-blocks-and-partition -o shapes shapes.cpp
    nm shapes >symbols
    assert_matches symbols '\.cold'
    train shapes.out ./shapes
    cgprof coverage --to=json -o coverage.json shapes.out
    assert_equal '[["void pair<char, int>(char, int)",0],["void pair<int, int>(int, int)",7],["main",1]]' \
        "$(jq -c '[.functions[] | [.name, .calls]]' coverage.json)"
    assert_equal '[14,0,0]' \
        "$(jq -c '[.files[].lines[] | select(.line == 5 or .line == 11 or .line == 20).count]' coverage.json)"
}

test_refusals_say_what_to_do() {
    train_on_ten
    expect_status 0 cgprof run -q --cache-sim=no -o plain.out ./coverage
    train stubs.out --skip-plt=yes ./coverage
    local profile
    for profile in plain.out stubs.out; do
        expect_status 2 cgprof coverage "$profile"
        assert_matches stderr 'cgprof run --feedback'
        expect_status 2 cgprof coverage ten.out "$profile"
        assert_matches stderr 'cgprof run --feedback'
    done
    train skipped.out --fn-skip=printf ./coverage
    expect_status 2 cgprof coverage skipped.out
    assert_matches stderr 'made with --fn-skip'
    expect_status 2 cgprof coverage --function=absent ten.out
    assert_matches stderr "no function matches 'absent'"
    expect_status 2 cgprof coverage --focus=main ten.out
    assert_matches stderr '^cgprof[a-z ]*: counts of instructions cannot follow filters'
    sed '0,/^jcnd=[0-9]*/s//jcnd=x/' ten.out >bad.out
    expect_status 2 cgprof coverage bad.out
    assert_matches stderr 'bad.out:[0-9]+: .*the counts of a jump'

    mv coverage moved
    expect_status 2 cgprof coverage ten.out
    assert_matches stderr '--binary'
    expect_status 0 cgprof coverage --binary=moved ten.out
    compile reports/coverage.c -O2
    expect_status 2 cgprof coverage ten.out
    assert_matches stderr 'build id'
    strip moved
    expect_status 2 cgprof coverage --binary=moved ten.out
    assert_matches stderr 'Build it with -g'
}

test_a_run_without_jumps_is_refused_among_others() {
    train_on_ten -static
    train flat.out --collect-jumps=no ./coverage 3
    expect_status 2 cgprof coverage ten.out flat.out
    assert_matches stderr 'flat.out holds a run without jumps.*--feedback'
    expect_status 2 cgprof export --to=bolt --binary=coverage flat.out ten.out
    assert_matches stderr 'flat.out holds a run without jumps'
    expect_status 0 cgprof merge -o both.out ten.out flat.out
    assert_matches stderr 'only some profiles have jumps'
    expect_status 0 cgprof merge -o again.out both.out ten.out
    expect_status 2 cgprof coverage again.out
    assert_matches stderr 'again.out holds a run without jumps'
    # Between two dumps a program need not jump at all.
    sed 's/^part: 1$/part: 2/' flat.out >dump.out
    expect_status 0 cgprof coverage ten.out dump.out
}

test_a_relative_build_folder() {
    cp "$PROGRAMS/reports/coverage.c" .
    gcc -g "-ffile-prefix-map=$PWD=src" -o coverage coverage.c
    train mapped.out ./coverage
    assert_equal SF:src/coverage.c "$(cgprof coverage --to=lcov mapped.out | grep ^SF:)"
}
