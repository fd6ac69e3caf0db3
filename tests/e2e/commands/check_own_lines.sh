# cgprof check explains a change by own lines, and its baseline keeps them.
# shellcheck shell=bash

# The rows of the report's table of own lines, with single blanks.
own_rows() {
    awk '/Own line/ { on = 1; next } /Function \(self|smaller ones/ { on = 0 } on { $1 = $1; print }' stdout
}

line_of() {
    grep -n -- "$1" "$2" | cut -d: -f1
}

record_sample() {
    cp "$PROGRAMS/reports/own_lines.cpp" app.cpp
    g++ -g -O2 -o app app.cpp
    expect_status 0 cgprof check --update --cache-sim=no ./app
}

test_a_slower_search_and_an_allocation_are_named_in_every_report() {
    record_sample
    local find map
    find=$(line_of '// FIND' app.cpp) map=$(line_of '// MAP' app.cpp)
    sed -i -e '1i // One more line' -e 's/numbers.end(), i) !=/numbers.end(), -i) !=/' -e 's/i < 700/i < 701/' app.cpp
    g++ -g -O2 -o app app.cpp
    expect_status 3 cgprof check --cache-sim=no --markdown=md --junit=xml ./app
    local name="app.cpp:$((find + 1)) in main"
    own_rows | head -n 1 >first
    assert_matches first "^\+[0-9,]{9,} [0-9,]+ [0-9,]+ $name \(was line $find\)$"
    assert_equal 'Own line|Function' "$(grep -oE 'Own line|Function' stdout | paste -sd '|')"
    assert_equal 'Own line|Function' "$(grep -oE 'Own line|Function' md | paste -sd '|')"
    assert_matches md "^\| .$name. \(was line $find\) \| [0-9,]+ \| [0-9,]+ \| \+"
    assert_matches xml "$name"
    expect_status 3 cgprof check --cache-sim=no --limit=Allocs=0% --limit=PeakBytes=0% ./app
    name="app.cpp:$((map + 1)) in main (was line $map)"
    assert_equal "+1 700 701 $name|+40 28,000 28,040 $name" "$(own_rows | paste -sd '|')"
}

test_an_odd_file_name_stays_text() {
    local file=$'<b>|`&\e[1m.c'
    printf '\xef\xbb\xbfint main(void) { for (volatile int i = 0; i < COUNT; i++) {} }\r\n' >"$file"
    gcc -g -DCOUNT=1000 -o app "$file"
    expect_status 0 cgprof check --update --cache-sim=no ./app
    gcc -g -DCOUNT=9000 -o app "$file"
    expect_status 3 cgprof check --cache-sim=no --markdown=md --junit=xml ./app
    # The baseline has given the name back whole, or the line would be new.
    assert_equal '<b>|`&\x1b[1m.c:1 in main' "$(own_rows | cut -d ' ' -f 4-)"
    # shellcheck disable=SC2016
    grep -qF '| `` <b>\|`&\x1b[1m.c:1 in main `` |' md
    grep -qF ' &#60;b&#62;|`&#38;\x1b[1m.c:1 in main' xml
}

test_an_edit_above_a_line_is_no_change() {
    record_sample
    mv "$BASELINE" before
    mkdir elsewhere
    sed -e '1i // One more line' -e 's|^int main|// And\n// two\n&|' app.cpp >elsewhere/app.cpp
    g++ -g -O2 -o app "$PWD/elsewhere/app.cpp"
    expect_status 3 cgprof check --cache-sim=no --baseline=before --limit=Ir=1 ./app
    assert_equal '' "$(own_rows)"
    expect_status 0 cgprof check --update --cache-sim=no ./app
    assert_equal 2 "$(diff before "$BASELINE" | grep -c '^>')" 'changed rows, for two edits'
}

test_rust_names_the_line_that_allocates_more() {
    need rustc
    cat >app.rs <<'END'
fn main() {
    let mut counts = std::collections::HashMap::new();
    for number in 0..500 {
        let key = format!("{}", number % 7);
        *counts.entry(key).or_insert(0) += 1;
    }
    std::hint::black_box(counts);
}
END
    rustc -g -O app.rs
    expect_status 0 cgprof check --update ./app
    sed -i -e '1i // One more line' -e 's/entry(key)/entry(std::hint::black_box(key.clone()))/' app.rs
    rustc -g -O app.rs
    expect_status 3 cgprof check --limit=Allocs=0% ./app
    own_rows >rows
    assert_equal 1 "$(wc -l <rows)" rows
    assert_matches rows '^\+500 [0-9]+ [0-9]+ app.rs:6 in app::main \(was line 5\)$'
}

# many_lines SPECIAL ROUNDS: line N calls a library for 10 N rounds, but the special one for ROUNDS.
many_lines() {
    mkdir -p one two
    awk -v special="$1" -v rounds="$2" 'BEGIN {
        print "void spin(int), other(void); int main(void) { other();"
        for (line = 2; line <= 300; line++) print "spin(" (line == special ? rounds : 10 * line) ");"
        print "}" }' >one/part.c
    printf '%s\n' 'void spin(int);' 'void other(void) { spin(9000); }' >two/part.c
    echo 'void spin(int count) { long n = (unsigned)count; COUNT_DOWN(n); }' |
        gcc -O1 -include "$PROGRAMS/work.h" -c -xc -o spin.o -
    gcc -g -o app one/part.c two/part.c spin.o
}

test_small_lines_are_summed_and_namesakes_stay_apart() {
    many_lines 0 0
    expect_status 0 cgprof check --update --cache-sim=no ./app
    assert_equal 'file one/part.c|file two/part.c' "$(grep '^file' "$BASELINE" | paste -sd '|')"
    assert_between 100 110 "$(grep -c '^line' "$BASELINE")" 'lines kept'
    local line rounds expected
    while read -r line rounds expected; do
        many_lines "$line" "$rounds"
        expect_status 3 cgprof check --cache-sim=no --limit=Ir=1 ./app
        own_rows | head -n 1 >first
        assert_matches first "$expected"
    done <<'END'
250 2501 ^\+2 .* one/part.c:250 in main$
20 201 ^\+2 .* \(other lines\)$
20 50000 ^\+100,0.. 0 .* one/part.c:20 in main \(new, or small before\)$
250 1 ^-5,0.. .* 0 one/part.c:250 in main \(removed, or small now\)$
END
}

test_an_estimate_is_marked() {
    record_sample
    sed -i 's/begin() + 500/begin() + 2500/' app.cpp
    g++ -g -O2 -o app app.cpp
    expect_status 3 cgprof check --cache-sim=no --markdown=md ./app
    own_rows >rows
    assert_matches rows "^~\+.* app.cpp:$(line_of '// AGAIN' app.cpp) in main$"
    assert_matches md '^~ marks an estimate'
}

test_a_baseline_of_version_1_is_explained_by_functions() {
    record_sample
    sed -i -E -e '1s/ 2$/ 1/' -e '/^(file|line|other-lines) /d' "$BASELINE"
    expect_status 0 cgprof check --cache-sim=no --limit=Ir=0% ./app
    sed -i 's/i < 700/i < 7000/' app.cpp
    g++ -g -O2 -o app app.cpp
    expect_status 3 cgprof check --cache-sim=no ./app
    refute_matches stdout 'Own line|no own line'
    assert_matches stdout ' _int_malloc$'
}

test_a_baseline_of_version_2_is_kept_whole() {
    host_baseline baseline-2 >"$BASELINE"
    expect_status 0 cgprof check --update true
    diff <(sed -n '/^benchmark kept/,/^end/p' "$BASELINE") <(host_baseline baseline-2 | tail -n +3)
}

test_a_damaged_own_line_is_refused() {
    local edit expected
    while IFS='|' read -r edit expected; do
        sed "$edit" "$SOURCE/tests/fixtures/baseline-2" >"$BASELINE"
        expect_status 2 cgprof check true
        assert_matches stderr "$BASELINE:$expected"
    done <<'END'
1s/2/3/|1: the baseline has version 3
12s,/2,,|12: expected /
13d|13: a line comes before any file
15s/+12/12/|15: expected \+ and a distance
15s/+12/+4294967296/|15: expected \+ and a distance
15s/+12/+0/|15: line 0 of cart/shop.c is listed twice
15s/118,1/118,1,1/|15: there are more counts
16s/till/cart/|16: the file cart/shop.c is listed twice
17s/ 5 / 9223372036854775807 /|18: the costs add up to more
END
}
