# cgprof export, and the output handling that all reports share.
# shellcheck shell=bash

SHOP=$SOURCE/tests/fixtures/shop.out

test_json_fields() {
    cgprof export "$SHOP" --to=json >profile.json
    assert_equal '[1,"Ir",1200,["./shop"],["the shelves are empty"]]' \
        "$(jq -c '[.version, .events[0], .totals.Allocs, .commands, .warnings]' profile.json)"
    assert_equal '/opt/shop /build/src/shop.c' "$(function_field grow '"\(.object) \(.file)"')"
    assert_equal 'malloc 1200 5000' "$(function_field grow '.callees[] | "\(.name) \(.calls) \(.inclusive.Ir)"')"
}

test_json_is_valid_whatever_a_name_holds() {
    printf 'events: Ir\nfn=a"b\\c\td\xc3\xa9\xff\xed\xa0\x80\n1 1\n' >in.out
    load_profile in.out
    iconv -f UTF-8 -t UTF-16 profile.json >/dev/null
    assert_equal $'a"b\\c\tdé\\xff\\xed\\xa0\\x80' "$(jq -r '.functions[0].name' profile.json)"
}

test_a_failure_keeps_the_old_output() {
    mkdir out
    echo old >out/report
    expect_status 2 cgprof_annotate --show=Nothing -o out/report "$SHOP"
    (trap '' XFSZ && ulimit -f 1 && expect_status 2 cgprof export -o out/report "$SHOP")
    assert_equal 'old report' "$(cat out/report) $(ls -A out)"
}

test_failed_writes_fail() {
    expect_status 2 cgprof export -o /dev/full "$SHOP"
    assert_matches stderr 'cannot write /dev/full: No space'
    expect_status 2 cgprof export -o missing/out.json "$SHOP"
    assert_matches stderr 'cannot write missing/out.json'
    if cgprof export "$SHOP" >/dev/full; then fail 'a full standard output went unnoticed'; fi
}

test_output_goes_through_links_and_pipes() {
    touch target
    ln -s target link
    cgprof export -o link "$SHOP"
    assert_equal 10000 "$(jq .totals.Ir target)"
    assert_equal 10000 "$(cgprof export -o /dev/stdout "$SHOP" | jq .totals.Ir)"
}

test_the_output_never_replaces_the_profile() {
    cp "$SHOP" in.out
    expect_status 2 cgprof export in.out -o ./in.out
    cmp "$SHOP" in.out
}

test_help_version_and_bad_usage() {
    local command
    for command in run annotate graph export; do
        expect_status 0 cgprof "$command" --help
        assert_matches stdout '^Examples:'
        expect_status 2 cgprof "$command"
    done
    expect_status 0 cgprof --version
    assert_matches stdout '^cgprof [0-9]'
    expect_status 2 cgprof frobnicate
    expect_status 2 cgprof export --to=xml "$SHOP"
    expect_status 2 cgprof export --frobnicate "$SHOP"
    assert_matches stderr 'unknown option --frobnicate'
}
