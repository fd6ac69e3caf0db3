# Real runtimes run to the end with their usual output, and their profiles add up.
# shellcheck shell=bash

assert_runs_as_usual() {
    "$@" >native 2>/dev/null
    profile "$@"
    diff native stdout
    assert_consistent
}

test_rust() {
    need rustc
    rustc -g -O --edition 2021 "$PROGRAMS/languages/words.rs"
    assert_runs_as_usual ./words
    assert_equal 3 "$(jq '.functions[] | select(.name | test("^words::count_words")) | .calls' profile.json)"
}

build_go() {
    need go
    GOCACHE=$PWD/cache GOPATH=$PWD/path go build "$PROGRAMS/languages/$1.go"
    timeout 20 "$VALGRIND" -q --tool=none "./$1" 1 >/dev/null 2>&1 ||
        skip "Valgrind itself cannot run this Go program"
}

test_go_keeps_its_callers_when_a_stack_moves() {
    build_go stack_moves
    assert_runs_as_usual ./stack_moves 100000
    assert_matches stderr "allocations are missing: cgprof cannot watch Go's allocator"
    local caller spun=0
    for caller in main.growThenSpin main.waitThenSpin; do
        spun=$((spun + $(call_field $caller main.spin .inclusive.Ir)))
        assert_equal '' "$(call_field '(coroutine)' $caller .calls)" "$caller without its callers"
    done
    assert_equal "$(inclusive main.spin)" $spun
    (($(inclusive main.main) > $(inclusive main.growThenSpin))) || fail 'main.main lacks its callee'
    profile --region=main.growThenSpin ./stack_moves 1000
    assert_equal "$((spun / 2 / 100000))" "$(($(self main.spin) / 100000))" 'the loop after the move'
}

test_go() {
    build_go goroutines
    assert_runs_as_usual ./goroutines
    assert_between 10020 10200 "$(calls main.depth)" "calls, and restarts after a stack has grown"
}

test_python() {
    need /usr/bin/python3
    assert_runs_as_usual /usr/bin/python3 -S -c 'print(sum(x * x for x in range(10000)))'
}

# It throws through compiled frames, and makes the JIT compile a function and then drop that code.
test_node() {
    need node
    assert_runs_as_usual node -e '
        function check(i) { if (i % 3 == 0) throw new Error(); return i; }
        function next(o) { return o.x + 1; }
        let sum = 0;
        for (let i = 0; i < 5000; i++) try { sum += check(i); } catch { sum++; }
        for (let i = 0; i < 200000; i++) sum += next({ x: i });
        console.log(sum, next({ y: 0, x: "a" }));'
    assert_between 80 100 $((100 * $(inclusive 'node::Start(int, char**)') / $(total Ir))) 'percent in node::Start'
}
