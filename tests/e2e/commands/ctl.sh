# cgprof ctl, and callgrind_control on the shim. Each test steers only what it has started.
# shellcheck shell=bash

SHIM=$BUILD/libexec/cgprof/valgrind

# Whatever still runs has failed its test, or was there only to be steered.
end_started() {
    local pid
    for pid in $(jobs -p); do
        kill "$pid" || true
    done 2>/dev/null
    wait
}
trap end_started EXIT

# await COMMAND...: until it succeeds, while the job lives.
await() {
    until "$@"; do
        kill -0 "$job" 2>/dev/null || "$@" || fail "never true: $*"$'\n'"$(tail ./*.log)"
        sleep 0.02
    done
}

has_answers() {
    (($(wc -l <answers) >= $1))
}

# launch COMMAND...: sets `job`, and waits for its first line. `request` and `finish` talk to it.
launch() {
    rm -f requests profile.out*
    mkfifo requests
    : >answers
    "$@" <requests >answers 2>run.log &
    job=$!
    exec {requests}>requests
    await has_answers 1
}

# start_service [OPTION...] ./service [ARGUMENT]
start_service() {
    [[ -e service ]] || compile processes/service.c -pthread
    launch cgprof run -q -o profile.out "$@"
}

request() {
    local count
    count=$(wc -l <answers)
    printf %s "$1" >&"$requests"
    await has_answers $((count + ${#1}))
}

finish() {
    exec {requests}>&-
    wait "$job"
}

ctl() {
    expect_status 0 cgprof ctl --timeout=100s "$@"
}

# refused REGEX ARGUMENT...
refused() {
    expect_status 2 cgprof ctl "${@:2}"
    assert_matches stderr "$1"
}

# open_window [OPTION...]: it lasts until close_window, however slow the machine is.
open_window() {
    : >record.log
    cgprof ctl record --timeout=100s --for=1h "$@" "$job" 2>record.log {requests}>&- &
    recorder=$!
    await grep -q recording record.log
}

close_window() {
    kill -TERM "$recorder"
    wait "$recorder" || fail "$(cat record.log)"
}

# assert_millions "START_UP SERVE" FILE...: of instructions in those two functions.
assert_millions() {
    load_profile "${@:2}"
    assert_equal "$1" "$(jq -r '[("start_up", "serve") as $name |
        ([.functions[] | select(.name == $name) | .self.Ir] | add // 0) / 1e6 | floor] | join(" ")' profile.json)" \
        "millions in ${*:2}"
}

status_field() {
    ctl status "$job"
    sed -n "s/^$1: *//p" stdout | tr -d ,
}

check_steering() {
    start_service "$@"
    request 2
    local instructions
    ctl off "$job"
    assert_equal off "$(status_field Instrumentation)"
    instructions=$(status_field Ir)
    request 3
    ctl dump --hint='-a hint' "$job"
    assert_matches stdout "^wrote $PWD/profile.out.1\$"
    ctl on "$job"
    request 4
    ctl zero "$job"
    request 5
    finish
    assert_matches profile.out.1 '^desc: Trigger: dump -a hint$'
    assert_millions '1 2' profile.out.1
    assert_equal "$instructions" "$(total Ir)" 'the total of status'
    assert_millions '0 5' profile.out
    assert_consistent profile.out
}

test_steering_a_blocked_program() {
    check_steering ./service
    refute_matches profile.out Unpinned
}

test_steering_threads_under_determinism() {
    check_steering --deterministic=yes ./service threaded
    assert_matches profile.out '^desc: Unpinned: .*commands from outside'
}

# In a sanitized build, the search for leaks would need ptrace itself.
without_ptrace() {
    ASAN_OPTIONS=detect_leaks=0 ./without_ptrace "$@"
}

test_a_busy_program_needs_no_ptrace() {
    compile processes/waiting.c -pthread
    compile processes/without_ptrace.c
    local option
    for option in no yes; do
        launch cgprof run -q -o profile.out --deterministic=$option ./waiting busy
        expect_status 0 without_ptrace cgprof ctl --timeout=100s backtrace "$job"
        assert_matches stdout ' main  \(.*waiting.c:[0-9]+\)'
        expect_status 0 without_ptrace cgprof ctl --timeout=100s record --for=50ms -o window "$job"
        finish
        assert_consistent window
        assert_consistent profile.out
        load_profile window
        assert_equal '' "$(self before)$(self after)" 'costs from outside the window'
    done
}

is_blocked() {
    [[ $(cut -d' ' -f3 "/proc/$1/stat") == S ]]
}

test_a_command_that_cannot_get_through_says_why_and_is_dropped() {
    compile processes/without_ptrace.c
    start_service ./service
    local pid
    pid=$(status_field Process)
    await is_blocked "$pid"
    expect_status 2 without_ptrace cgprof ctl zero --timeout=3s "$job"
    assert_matches stderr 'ptrace, which would wake it, was refused'
    kill -STOP "$pid"
    await grep -q '^State:.T' "/proc/$pid/status"
    expect_status 2 cgprof ctl zero "$job"
    kill -CONT "$pid"
    assert_matches stderr 'is stopped'
    request 2
    assert_equal 0 "$(status_field 'Dumps and zeros')"
    finish
    assert_millions '1 2' profile.out
}

has_lost_its_main_thread() {
    ctl list
    pid=$(awk -v job="$job" '$2 == job { print $1 }' stdout)
    [[ -n $pid ]] || fail 'the program is not listed'
    grep -q '^State:.Z' "/proc/$pid/status"
}

test_a_program_whose_main_thread_has_ended() {
    start_service ./service alone
    await has_lost_its_main_thread
    refused 'once the main thread has ended' status --timeout=3s "$job"
    request 2
    finish
    assert_millions '1 2' profile.out
}

test_list_and_either_process_id() {
    mkdir 'own pipes'
    LOGNAME=some-on-e HOST=elsewhere start_service --vgdb-prefix="$PWD/own pipes/p" ./service $'a\e[1m'
    local pid
    pid=$(status_field Process)
    assert_equal "$job" "$(cut -d' ' -f4 "/proc/$pid/stat")" 'the parent'
    assert_equal 2 "$(job=$pid status_field Threads)"
    assert_equal "$PWD/profile.out" "$(status_field Profile)"
    ctl list
    assert_matches stdout "^ *$pid +$job  yes +\\./service a\\\\x1b\\[1m\$"
    finish
    refused "there is no process $pid" status "$pid"

    start_service --vgdb=no ./service
    refused 'takes no commands' status "$job"
    ctl list
    assert_matches stdout " $job  no "
    finish
}

# Valgrind's core would wait for ever for root's vgdb, or exit at pipes that it cannot open.
test_root_and_the_programs_of_another_user() {
    need setpriv
    local as_nobody=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    "${as_nobody[@]}" test -x "$BUILD/bin/cgprof" 2>/dev/null || skip 'no other user can run the build'
    compile processes/service.c -pthread
    launch "${as_nobody[@]}" env -C / TMPDIR=/tmp "$BUILD/bin/cgprof" run -q -o /dev/null /proc/self/fd/9 9<service
    request 2
    ctl top "$job"
    assert_matches stdout '^ *2,000,0[0-9][0-9] '
    finish

    start_service --vgdb-prefix="$PWD/pipe" ./service
    request u
    refused 'has changed its user' status "$job"
    request 1
}

test_mistakes() {
    refused 'name an action'
    refused "'stop' is not one of list\|status" stop $$
    refused 'name a process id' zero
    refused "'0' is not a process id" zero 0
    refused "unexpected argument '$$'" list $$
    refused 'does not run under cgprof' status $$
    refused '--for goes with record or top' dump --for=1s $$
    local time
    for time in 0 -1s 10x nan 1e9h ''; do
        refused 'is not a time' record --for="$time" $$
    done
}

test_backtrace_without_instrumentation() {
    start_service --instr-atstart=no ./service threaded
    local line
    line=$(grep -n 'for (char request' "$PROGRAMS/processes/service.c" | cut -d: -f1)
    ctl backtrace "$job"
    finish
    sed -n '/^Thread 1/,/^Thread 2/p' stdout >first
    sed -n '/^Thread 2/,$p' stdout >second
    assert_matches first '#[1-9] +main  \(.*service.c:'
    assert_matches second '#[1-9] +next_request \[inlined\]  \(.*service.c:'
    assert_matches second "#[1-9] +loop  \\(.*service.c:$line\\)"
}

test_looking_changes_no_count() {
    local options=(--deterministic=yes --combine-dumps=yes --data=yes ./service) looks
    for looks in no yes; do
        start_service "${options[@]}"
        request a2
        ctl dump "$job"
        request a3
        if [[ $looks == yes ]]; then
            ctl status "$job"
            ctl backtrace "$job"
            ctl top --rows=1 "$job"
            mv stdout top
        fi
        request a
        finish
        load_profile profile.out
        jq '{totals, functions, heap}' profile.json >"counts.$looks"
    done
    cmp counts.no counts.yes
    assert_equal 3 "$(wc -l <top)" 'lines of top'
    assert_matches top '^ *3,000,0[0-9][0-9] .* serve  \(service.c\)$'
}

test_top_for_a_time() {
    start_service ./service
    request 7
    cgprof ctl top --timeout=100s --for=1h "$job" >table 2>top.log {requests}>&- &
    local watcher=$!
    await grep -qs watching top.log
    request 2
    kill -TERM "$watcher"
    wait "$watcher"
    finish
    assert_matches table '^ *2,000,0[0-9][0-9] .* serve '
    refute_matches table start_up
    assert_millions '1 9' profile.out
}

test_a_window_loses_nothing() {
    start_service ./service
    request 2
    open_window
    request 3a
    close_window
    request 4
    finish
    assert_matches record.log "before the window are now in $PWD/profile.out.1\$"
    assert_consistent cgprof.window.*
    assert_millions '0 3' cgprof.window.*
    assert_equal '1 1000' "$(total Allocs) $(total AllocBytes)"
    assert_equal "$(total Ir)" "$(inclusive main)" 'the open call'
    assert_millions '1 2' profile.out.1
    assert_millions '0 7' profile.out
}

test_a_window_puts_instrumentation_back() {
    start_service --instr-atstart=no --separate-threads=yes ./service threaded
    request 2
    open_window -o window
    request 3
    close_window
    assert_equal off "$(status_field Instrumentation)"
    request 4
    finish
    assert_consistent window
    assert_millions '0 3' --thread=2 window
    assert_millions '0 3' profile.out-*
    assert_equal '' "$(find . -name 'profile.out.*')" 'parts'
}

test_a_window_that_is_cut_says_so() {
    start_service ./service
    refused 'nowhere/window' record -o nowhere/window "$job"
    assert_equal 0 "$(status_field 'Dumps and zeros')"
    open_window -o window
    ctl zero "$job"
    close_window
    assert_matches window '^desc: Warning: the counts were dumped or zeroed during the window'

    open_window -o second
    request 3
    finish
    local status=0
    wait "$recorder" || status=$?
    assert_equal 2 "$status"
    assert_matches record.log 'ended after .* Its own last profile has that window'
    [[ ! -e second ]] || fail 'a window was written'
    assert_millions '0 3' profile.out
}

test_a_dump_that_fails_is_an_error() {
    mkdir folder
    start_service --cgprof-out-file=folder/out ./service
    rmdir folder
    refused 'could not be written' dump --timeout=100s "$job"
}

redis() {
    redis-cli -s redis.socket "$@"
}

count_sets() {
    redis info commandstats | sed -En 's/^cmdstat_set:calls=([0-9]+),.*/\1/p' | grep . || echo 0
}

has_sets() {
    (($(count_sets) >= $1))
}

# Debian's redis-server is a link to this program, in a package that would also start a service.
test_a_window_of_redis_under_load() {
    need redis-check-rdb
    ln -s "$(command -v redis-check-rdb)" redis-server
    cgprof run -q -o profile.out ./redis-server --port 0 --unixsocket redis.socket --save '' >redis.log 2>&1 &
    job=$!
    await test -S redis.socket
    assert_equal OK "$(redis set mine kept)"
    redis-benchmark -s redis.socket -t set -r 1000 -c 4 -n 1000000000 -q >load.log 2>&1 &
    await has_sets 100
    local earliest start end latest
    exec {requests}</dev/null
    earliest=$(count_sets)
    open_window -o window
    start=$(count_sets)
    await has_sets $((start + 3000))
    end=$(count_sets)
    close_window
    latest=$(count_sets)

    assert_consistent window
    load_profile --thread=1 window
    assert_between $((end - start)) $((latest - earliest)) "$(calls setCommand)" "SETs, by Redis's own count"
    assert_equal "$(total Ir)" "$(inclusive aeMain)" 'the event loop'
    await has_sets $((latest + 100))
    assert_equal kept "$(redis get mine)"
    latest=$(count_sets)
    redis shutdown nosave
    wait "$job"
    load_profile profile.out.1 profile.out
    assert_between "$latest" 1000000000 "$(calls setCommand)" 'SETs in all parts'
}

control() {
    expect_status 0 "${VALGRIND%/*}/callgrind_control" --vgdb-prefix="$PWD/pipe" "$@" "$job" {requests}>&-
    refute_matches stderr 'uninitialized|rror'
}

test_stock_callgrind_control_on_the_shim() {
    compile processes/service.c -pthread
    launch "$SHIM" --tool=callgrind --vgdb-prefix="$PWD/pipe" --callgrind-out-file=profile.out ./service threaded
    request 2
    control --stat
    assert_matches stdout "^PID $job: ./service threaded\$" # the line that PyTorch looks for
    assert_matches stdout 'Number of running threads: 2, thread IDs: 1 2$'
    assert_matches stdout 'Events collected: Ir$'
    # Each round of work() is a block of two instructions.
    assert_matches stdout 'Basic blocks: [1-9][0-9,]+ \(executed 1,5[0-9]{2},[0-9]{3}, '
    control -e
    assert_matches stdout '^ +Th 2 +3,00[0-9],[0-9]{3} $'
    control --back
    assert_matches stdout '^ +\[ [1-9]\] +loop \(1 x\)$'
    # The costs of the calls. In 3.27, callgrind_control dies of its own error when it shows them.
    expect_status 0 "${VALGRIND%/*}/vgdb" --vgdb-prefix="$PWD/pipe" --pid="$job" status internal
    grep -B1 '^function-2-.*: loop$' stdout >call
    assert_matches call '^events-2-[0-9]+: 300[0-9]{4}$'
    control --dump=hint
    request 3
    control --zero
    request 4
    control --instr=off
    control --stat
    assert_matches stdout 'instrumentation is switched off'
    request 8
    control --instr=on
    request 1
    finish
    assert_matches profile.out.1 '^creator: cgprof'
    assert_matches profile.out.1 '^desc: Trigger: dump hint$'
    assert_millions '1 2' profile.out.1
    assert_millions '0 5' profile.out
}
