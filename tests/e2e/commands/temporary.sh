# Temporary files: a signal leaves none, and cgprof clean removes those that SIGKILL left.
# shellcheck shell=bash

SHOP=$SOURCE/tests/fixtures/shop.out

# Starts cgprof in the background, where a shell would have it ignore SIGINT and SIGQUIT.
start() {
    env --default-signal cgprof "$@" &
}

# await GLOB
await() {
    until compgen -G "$1" >/dev/null; do sleep 0.02; done
}

# assert_dies_of SIGNAL: of the last process that was started.
assert_dies_of() {
    local status=0
    kill "-$1" $!
    wait $! || status=$?
    assert_equal $((128 + $(kill -l "$1"))) "$status" "the status after SIG$1"
}

test_a_signal_leaves_no_partial_output() {
    local signal
    ulimit -c 0
    mkdir out
    mkfifo input
    echo old >out/merged
    for signal in INT TERM HUP PIPE QUIT ALRM USR1 XCPU; do
        start merge input -o out/merged
        await 'out/.cgprof-*'
        assert_dies_of $signal
        assert_equal merged "$(ls -A out)" "after SIG$signal"
    done
    (ulimit -f 1 && expect_status $((128 + $(kill -l XFSZ))) cgprof html -o out/merged "$SHOP")
    assert_equal 'merged old' "$(ls -A out) $(cat out/merged)"
}

test_an_ignored_signal_stays_ignored() {
    mkfifo input
    nohup cgprof merge input -o merged &
    await '.cgprof-*'
    kill -HUP $!
    cat "$SHOP" >input
    wait $!
    cgprof merge "$SHOP" | cmp - merged
}

test_check_and_run_leave_nothing_in_tmpdir() {
    local signal
    mkdir tmp
    mkfifo never
    export TMPDIR=$PWD/tmp
    for signal in INT TERM USR1 ALRM; do
        start check --update sh -c ': >started; read line <never'
        await started
        assert_dies_of $signal
        assert_equal '' "$(ls -A tmp)" "after SIG$signal"
        rm started
    done
    # Its first line of progress meets a pipe that nobody reads.
    exec 4<>never
    exec 5>never 4<&-
    env --default-signal cgprof check --update true 2>&5 && fail 'check outlived its pipe'
    assert_equal '' "$(ls -A tmp)" 'after SIGPIPE'
    exec 5>&-

    # SIGALRM is not passed on, so the program goes on without us.
    start run -q --vgdb=no -o profile.out sh -c ': >started; read line <never'
    await started
    assert_dies_of ALRM
    local left
    left=$(ls -A tmp)
    echo >never
    await profile.out
    assert_equal '' "$left" 'after SIGALRM to cgprof run'
}

test_clean_removes_what_a_kill_left_and_nothing_in_use() {
    mkdir runs
    mkfifo input
    start merge input -o runs/killed
    await 'runs/.cgprof-*'
    assert_dies_of KILL
    echo part >"runs/.cgprof-$!.tmp" # as the tool names it
    printf 'removed %s\n' runs/.cgprof-* | sort >expected

    start merge input -o runs/merged
    exec 4>input # it opens its output first
    echo part >"runs/.cgprof-$$.tmp"
    echo mine >runs/.cgprof-config
    CGPROF_DIR=runs cgprof clean --dry-run | sed 's/^would remove/removed/' | sort | diff expected -
    CGPROF_DIR=runs cgprof clean | sort | diff expected -
    cat "$SHOP" >&4
    exec 4>&-
    wait $!
    assert_equal "runs/.cgprof-$$.tmp runs/.cgprof-config runs/merged" "$(echo runs/.cgprof-* runs/*)"
}

test_a_full_tmp_cuts_no_other_programs_output_short() {
    need dot
    need objdump
    unshare -rm mount -t tmpfs none /tmp || skip 'a private tmpfs cannot be mounted'
    cp "$BUILD/bin/cgprof" "$SHOP" .
    compile reports/coverage.c
    cgprof run -q --feedback -o profile.out ./coverage 10 >/dev/null
    local commands='./cgprof coverage --binary=coverage --to=json profile.out | jq .totals && ./cgprof graph --format=svg shop.out'
    unshare -rm sh -c "mount -t tmpfs -o size=4k none /tmp && ! cat /dev/zero >/tmp/filler && $commands" >full
    sh -c "$commands" | diff - full
}
