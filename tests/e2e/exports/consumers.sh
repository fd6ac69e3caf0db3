# Each export, opened by the program that it is for.
# shellcheck shell=bash
# shellcheck source=tests/e2e/exports/browser.bash
source "$SOURCE/tests/e2e/exports/browser.bash"

DISPATCH=$SOURCE/tests/fixtures/dispatch.out

test_callgrind_annotate() {
    need callgrind_annotate
    cgprof export --to=callgrind "$DISPATCH" -o exported
    expect_status 0 callgrind_annotate --auto=no --show=Ir --show-percs=no --inclusive=yes exported
    assert_equal '' "$(cat stderr)"
    assert_matches stdout '^ *1,000 +PROGRAM TOTALS'
    assert_matches stdout '^ *900 +dispatch.c:run'
    cgprof export --to=callgrind "$SOURCE/tests/fixtures/format-1.out" -o exported
    expect_status 0 callgrind_annotate --auto=no --show=Ir --show-percs=no exported
    assert_equal '' "$(cat stderr)"
    assert_matches stdout '^ *76 +PROGRAM TOTALS'
}

test_cg_annotate() {
    need cg_annotate
    cgprof export --to=cachegrind "$DISPATCH" -o exported
    expect_status 0 cg_annotate --show=Ir exported
    assert_equal '' "$(cat stderr)"
    assert_matches stdout '^ *1,000 .*PROGRAM TOTALS'
    assert_matches stdout ' ?700 \(70.0+%.*dear'
}

test_pprof() {
    need go
    export GOPROXY=off GOTOOLCHAIN=local GOCACHE=$PWD/cache
    cgprof export --to=pprof "$DISPATCH" -o profile.pb.gz
    expect_status 0 go tool pprof -top profile.pb.gz
    assert_matches stdout '^Type: Ir'
    assert_matches stdout 'of 1000 total'
    assert_matches stdout '^ +100 .* 900 .* run$'
    expect_status 0 go tool pprof -top '-focus=^a$' profile.pb.gz
    assert_matches stdout ' cheap$'
    refute_matches stdout ' dear$'
    expect_status 0 go tool pprof -top -sample_index=Allocs profile.pb.gz
    assert_matches stdout '^ +3 +100% .* cheap$'
}

# As speedscope's own command opens a file. Its sandwich view is a table of functions.
test_speedscope() {
    need chromium
    need npm
    "$SOURCE/scripts/install-node-modules"
    cgprof export --to=speedscope "$DISPATCH" -o profile.json
    printf 'speedscope.loadFileFromBase64("profile.speedscope.json", "%s");\n' \
        "$(base64 -w 0 profile.json)" >load.js
    browse "file://$SOURCE/node_modules/speedscope/dist/release/index.html#localProfilePath=$PWD/load.js&view=sandwich" \
        --enable-unsafe-swiftshader --window-size=1200,600 | sed 's/<tr/\n&/g' | sed 's/<[^>]*>/ /g' >page
    assert_matches page '^ *900 \(90%\) +100 \(10%\) +run'
    assert_matches page '^ *700 \(70%\) +700 \(70%\) +dear'
}

test_a_csv_reader() {
    need python3
    printf '%s\n' 'events: Ir' 'fl=@file' 'fn==f("a,b")' '1 7' >in.out
    cgprof export --to=csv in.out -o table.csv
    python3 -c 'import csv
for row in csv.DictReader(open("table.csv")): print(row["function"], row["file"], row["self Ir"])' >rows
    assert_equal "'=f(\"a,b\") '@file 7" "$(cat rows)"
}
