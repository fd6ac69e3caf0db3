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
    rustc -g -O --edition 2021 "$PROGRAMS/words.rs"
    assert_runs_as_usual ./words
    assert_equal 3 "$(jq '.functions[] | select(.name | test("^words::count_words")) | .calls' profile.json)"
}

test_go() {
    need go
    GOCACHE=$PWD/cache GOPATH=$PWD/path go build "$PROGRAMS/goroutines.go"
    timeout 20 "$VALGRIND" -q --tool=none ./goroutines >/dev/null 2>&1 ||
        skip "Valgrind itself cannot run this Go program"
    assert_runs_as_usual ./goroutines
    assert_between 10020 10200 "$(calls main.depth)" "calls, and restarts after a stack has grown"
}

test_python() {
    need /usr/bin/python3
    assert_runs_as_usual /usr/bin/python3 -S -c 'print(sum(x * x for x in range(10000)))'
}

test_node() {
    need node
    assert_runs_as_usual node -e \
        'function f(n) { return n < 2 ? n : f(n - 1) + f(n - 2); } try { null.x; } catch { console.log(f(27)); }'
}
