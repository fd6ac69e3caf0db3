# cgprof graph.
# shellcheck shell=bash

SHOP=$SOURCE/tests/fixtures/shop.out

# drawn OPTION...: the names in the boxes.
drawn() {
    cgprof graph "$SHOP" "$@" | sed -En 's/.*tooltip="([a-z]+)".*/\1/p' | paste -sd ' '
}

test_pruning() {
    assert_equal 'main grow malloc walk visit' "$(drawn)"
    assert_equal 'main grow malloc' "$(drawn --node-threshold=30)"
    assert_equal 'main grow' "$(drawn --max-nodes=2)"
    assert_equal 'grow main' "$(drawn --event=Allocs)"
    cgprof graph "$SHOP" --edge-threshold=40 -o calls.dot
    assert_matches calls.dot 'n1 -> n2 .*70.0%.*1,200 calls'
    assert_matches calls.dot 'n5 -> n4 .*2 calls.*dashed'
    assert_matches calls.dot 'A dashed call adds no cost'
    refute_matches calls.dot 'n1 -> n4'
}

test_long_names_keep_what_tells_them_apart() {
    local scope=std::__detail::_Map_base type
    for type in int long; do
        echo "main;$scope<$type, std::pair<$type const, std::string>, true>::operator[]($type const&) 5"
    done >in.folded
    cgprof graph in.folded -o calls.dot
    for type in int long; do
        assert_matches calls.dot "label=\"$scope::operator\[\].n\[$type\].*tooltip=\"$scope<$type, .*const&amp;\)\""
    done
}

test_start_up_code_is_left_out() {
    echo 'int main(void) { for (volatile int i = 0; i < 100000; i++) {} }' >loop.c
    gcc -g -o loop "$PWD/loop.c"
    profile --cache-sim=no ./loop
    cgprof graph profile.out -o calls.dot
    assert_matches calls.dot 'tooltip="main"'
    assert_matches calls.dot 'without start-up code'
    refute_matches calls.dot '__libc_start|below main'
    cgprof graph profile.out --start-up -o calls.dot
    assert_matches calls.dot '__libc_start|below main'
}

test_formats() {
    need dot
    cgprof graph "$SHOP" -o calls.svg
    assert_matches calls.svg '>malloc</text>'
    cgprof graph "$SHOP" -o calls.PNG
    assert_equal PNG "$(head -c 4 calls.PNG | tail -c 3)"
    cgprof graph "$SHOP" --format=pdf >calls
    assert_equal %PDF "$(head -c 4 calls)"
    expect_status 2 cgprof graph "$SHOP" -o calls.bmp
    expect_status 2 cgprof graph "$SHOP" --format=svg -o /dev/full
}

test_names_stay_text() {
    need dot
    printf '%s\n' 'events: Ir' 'fn=a"];<b>&lt;\N' '1 1' >in.out
    cgprof graph in.out -o calls.svg
    assert_matches calls.svg '>a&quot;\];&lt;b&gt;&amp;lt;\\N</text>'
}

test_a_missing_dot_is_explained() {
    expect_status 2 env PATH="$BUILD/bin" cgprof graph "$SHOP" -o calls.svg
    assert_matches stderr 'install Graphviz'
    [[ ! -e calls.svg ]] || fail 'an empty picture was left'
}

test_clusters() {
    need dot
    cgprof graph "$SHOP" --cluster -o calls.svg
    assert_equal 2 "$(grep -c 'class="cluster"' calls.svg)"
    assert_equal 1 "$(grep -c '>shop</text>' calls.svg)"
}

test_base_shows_only_changes() {
    local new=$SOURCE/tests/fixtures/dispatch.out
    sed 's/cheap/gone/' "$new" >old.out
    cgprof graph "$new" --base=old.out -o calls.dot
    assert_matches calls.dot 'label="cheap.*\+100 \(self \+100\).*fillcolor="0.000'
    assert_matches calls.dot 'label="gone.*-100 \(self -100\).*fillcolor="0.600'
    refute_matches calls.dot 'dear'
    cgprof graph "$new" --base="$new" -o calls.dot
    refute_matches calls.dot 'tooltip'
}

test_base_takes_a_derived_event() {
    local new=$SOURCE/tests/fixtures/dispatch.out
    sed 's/cheap/gone/' "$new" >old.out
    cgprof graph "$new" --base=old.out --define='Twice=2*Ir' --event=Twice -o calls.dot
    assert_matches calls.dot 'label="cheap.*\+200 '
}
