# cgprof flame.
# shellcheck shell=bash
# shellcheck source=tests/e2e/exports/browser.bash
source "$SOURCE/tests/e2e/exports/browser.bash"

DISPATCH=$SOURCE/tests/fixtures/dispatch.out

# frames ARGUMENT...: DEPTH:NAME=COST for each frame, in preorder. The picture is in flame.svg.
frames() {
    cgprof flame "$@" -o flame.svg
    sed -En 's/.*data-cost="([0-9]+)" data-depth="([0-9]+)"><title>([^&]*).*/\2:\3=\1/p' flame.svg |
        paste -sd ' '
}

test_only_paths_that_ran_are_drawn() {
    assert_equal '0:all=1000 1:main=1000 2:b=790 3:run=750 4:dear=700 2:a=190 3:run=150 4:cheap=100' \
        "$(frames "$DISPATCH")"
    assert_matches flame.svg '>a&#10;190 Ir \(19.0%\).*x="942.20" .* width="224.20"'
    refute_matches flame.svg 'Estimate'
}

test_event_and_threshold() {
    assert_equal '0:all=3 1:main=3 2:a=3 3:run=3 4:cheap=3' "$(frames "$DISPATCH" --event=Allocs)"
    assert_equal '0:all=1000 1:main=1000 2:b=790' "$(frames "$DISPATCH" --threshold=76)"
    expect_status 2 cgprof flame "$DISPATCH" --event=Nothing
}

test_another_kind_of_picture_is_refused() {
    expect_status 2 cgprof flame "$DISPATCH" -o flame.PNG
    assert_matches stderr 'a flame graph is SVG, not PNG'
    [[ ! -e flame.PNG ]] || fail 'it was written'
    cgprof flame "$DISPATCH" -o flame.1234
    assert_matches flame.1234 '^<svg'
}

test_inverted() {
    assert_equal '0:all=1000 1:dear=700 2:run=700 3:b=700 4:main=700 1:cheap=100 2:run=100 3:a=100 4:main=100 1:run=100' \
        "$(frames "$DISPATCH" --inverted --threshold=6)"
}

test_edges_alone_give_a_labelled_estimate() {
    grep -v '^#:\|^creator' "$DISPATCH" >edges.out
    assert_equal '0:all=1000 1:main=1000 2:b=789 3:run=749 4:dear=583 4:cheap=83 2:a=191 3:run=151 4:dear=117 4:cheap=17' \
        "$(frames edges.out)"
    assert_matches flame.svg '>Estimate: '
}

test_base() {
    sed 's/cheap/gone/' "$DISPATCH" >old.out
    cgprof flame "$DISPATCH" --base=old.out -o flame.svg
    assert_matches flame.svg '>cheap&#10;.*was 0 \(\+100\).*fill="#ff6e6e"'
    assert_matches flame.svg '>dear&#10;.*was 700 \(\+0\).*fill="#dddddd"'
    assert_matches flame.svg '100 was on paths that are gone'
    expect_status 2 cgprof flame "$DISPATCH" --base=old.out -o old.out
    expect_status 2 cgprof flame "$DISPATCH" --base=missing.out
}

test_no_cost_and_negative_cost() {
    printf '%s\n' 'events: Ir Dr Dw' 'fn=f' '1 1 0 -1' >in.out
    cgprof flame in.out --event=Dr -o flame.svg
    assert_matches flame.svg 'no cost to draw'
    expect_status 2 cgprof flame in.out --event=Dw
    assert_matches stderr negative
}

test_names_stay_text() {
    need python3
    local name='</title><script>x()</script>]]>&"é'
    printf 'cmd: %s\nevents: Ir\nfn=%s\001\377\n1 1\n' "$name" "$name" >in.out
    cgprof flame in.out -o flame.svg
    python3 -c 'import xml.etree.ElementTree as tree
for text in tree.parse("flame.svg").iterfind(".//{*}g/{*}g/{*}text"): print(text.text)' >labels
    assert_equal "$name\\x01\\xff" "$(tail -n 1 labels)"
}

test_zoom_and_search_in_a_browser() {
    need chromium
    cgprof flame "$DISPATCH" | sed '$d' >flame.svg
    cat >>flame.svg <<'END'
<script>
document.querySelector('[data-cost="190"]').dispatchEvent(new Event('click'));
document.querySelector('input').value = 'R';
document.querySelector('input').dispatchEvent(new Event('input'));
</script></svg>
END
    browse "file://$PWD/flame.svg" | tr -d '\n' | sed 's/<g /\n&/g' >page
    assert_matches page 'data-cost="190".*<rect x="10" [^>]*width="1180"'
    assert_matches page '"frame hidden"[^>]*data-cost="790"'
    assert_matches page '"frame outer"[^>]*data-depth="1"'
    assert_matches page '>90.0% matched<' # run twice, and dear within it
}
