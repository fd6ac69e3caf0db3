# cgprof check.
# shellcheck shell=bash

record() {
    compile reports/gate.c -static
    expect_status 0 cgprof check --update "$@" ./gate
}

test_unchanged_runs_pass_at_zero() {
    record
    refute_matches "$BASELINE" "$PWD"
    PADDING=$(seq 500) expect_status 0 cgprof check --limit=Ir=0% --repeat=20 -j2 ./gate
    assert_matches stdout 'All 20 runs gave identical counts'
}

test_one_instruction_and_one_allocation_are_named() {
    record --region=compute --region=allocate
    local check=(cgprof check --region=compute --region=allocate)
    compile reports/gate.c -static -DNOP
    expect_status 3 "${check[@]}" --limit=Ir=0% --limit=Ir:compute=+1 --limit=Ir:compute=3000 \
        --markdown=md --junit=xml --bencher=json ./gate
    assert_matches stdout '^ +\+1 .* compute$'
    assert_matches stdout 'Ir in compute: .* within the limit of \+1$'
    assert_matches stdout 'Ir in compute: .* OVER the limit of 3000$'
    assert_matches md '^\| .compute. \|.*\| \+1 '
    assert_matches xml 'tests="1" failures="1" errors="0"'
    assert_equal 1 "$(jq .default.Allocs.value json)"
    compile reports/gate.c -static -DLEAK
    expect_status 3 "${check[@]}" --limit=Allocs=99.999999% ./gate
    assert_matches stdout '^ +\+1 +1 +2  allocate$'
    expect_status 0 "${check[@]}" --limit=Allocs=100% ./gate
}

broken() {
    expect_status 2 cgprof check "${@:2}"
    assert_matches stderr "$1"
    cmp "$BASELINE" before
}

test_a_broken_measurement_changes_nothing() {
    record
    cp "$BASELINE" before
    broken 'signal 11' --update ./gate crash
    broken 'status 0, not 1' --update --exit-status=1 ./gate
    broken 'timed out' --update --timeout=1 ./gate hang
    broken 'region=absent matched nothing' --update --region=compute --region=absent ./gate
    broken 'is zero' --update --collect-atstart=no ./gate
    broken 'no event Bc' --update --limit=Bc=1% ./gate
    broken 'other tool settings' --cache-sim=no ./gate
}

test_children_are_summed_and_variation_is_named() {
    record --region=compute
    expect_status 3 cgprof check --region=compute ./gate fork
    assert_matches stdout 'Ir: .*\(\+100.00%\)'
    assert_matches stdout 'in this run: +Command: ./gate fork'
    expect_status 0 cgprof check --repeat=3 ./gate pid
    assert_matches stdout ' compute$'
    assert_matches stdout 'Likely source.*process id'
}

test_a_limit_means_the_function_and_not_its_lambda() {
    cat >local.cpp <<'END'
volatile int sink;
void work(int) { [](int value) { sink = value; }(1); }
void twice(int) {}
void twice(char) {}
int main() { work(1), twice(1), twice('a'); }
END
    g++ -O0 -static -o local.sorted local.cpp
    expect_status 0 cgprof check --update --limit=Ir:work=0% ./local.sorted
    assert_matches "$BASELINE" '^fn .* work\(int\)::\{lambda'
    refute_matches "$BASELINE" 'Library local.sorted'
    expect_status 3 cgprof check --limit=Ir:work=1 ./local.sorted
    local cost
    cost=$(sed -n 's|^fn [0-9,]*/\([0-9]*\).* work(int)$|\1|p' "$BASELINE")
    assert_matches stdout "Ir in work: .*\\b${cost:?} .*OVER"
    expect_status 2 cgprof check --limit=Ir:twice=0% ./local.sorted
    assert_matches stderr "'twice' can mean twice\("
}

test_benchmarks_of_a_file_saved_on_windows() {
    compile reports/gate.c -static
    echo x >in.txt
    { printf '\xef\xbb\xbf' && printf '%s\r\n' 'limit = Ir=0%' '[plain]' 'command = ./gate' '' \
        '[fed]' "  command = ./gate 'a ; $(seq -s ' ' 200)'" '  input = in.txt' '  env = SAY=1' \
        '  exit-status = 5'; } >cgprof.ini
    host_baseline baseline-1 >"$BASELINE"
    expect_status 0 cgprof check --update --only=plain
    diff <(sed -n '/^benchmark kept/,/^end/p' "$BASELINE") <(host_baseline baseline-1 | tail -n +3)
    expect_status 0 cgprof check --update -j2
    refute_matches "$BASELINE" 'benchmark kept'
    mkdir elsewhere && cd elsewhere || return
    expect_status 0 cgprof check --config=../cgprof.ini -j2
    assert_matches stdout '^Benchmarks: 2 passed'
}

test_mistakes_name_their_line() {
    local line
    for line in 'limt = Ir=1%' 'limit = Irr=1%' 'limit = Ir=1,5%' 'limit = Ir=-1' 'limit = Ir' \
        'timeout = 1s' 'command = b' 'options = "a' 'words' '[a]' '[b' '[b]' \
        $'# note\rlimit = Ir=0%'; do
        printf '[a]\ncommand = a\n%s\n' "$line" >cgprof.ini
        expect_status 2 cgprof check --update
        assert_matches stderr '^cgprof: cgprof.ini:3: '
    done
    head -n 9 "$SOURCE/tests/fixtures/baseline-1" >"$BASELINE"
    expect_status 2 cgprof check true
    assert_matches stderr "$BASELINE:9: .*cut off"
}

test_options_that_would_be_overridden_are_refused() {
    local option
    for option in --cgprof-out-file=F --callgrind-out-file=F --tool=memcheck --trace-children=no \
        --deterministic=no --cgprof:deterministic=no --log-file=F --log-fd=1 --command-line-only=no; do
        expect_status 2 cgprof check --update "$option" touch ran
        assert_matches stderr "^cgprof: $option: cgprof check "
        printf '[a]\ncommand = touch ran\noptions = --heap=no %s\n' "$option" >cgprof.ini
        expect_status 2 cgprof check --update
        assert_matches stderr "^cgprof: cgprof.ini:3: $option: cgprof check "
    done
    printf '[a]\ncommand = true\noptions = touch ran\n' >cgprof.ini
    expect_status 2 cgprof check --update
    assert_matches stderr "cgprof.ini:3: 'touch' is not an option"
    [[ ! -e ran ]] || fail 'the program ran'
    record --tool=cgprof --deterministic=yes --trace-children=yes
}

test_a_profile_that_does_not_fit_names_the_cause() {
    (ulimit -f 64 && TMPDIR=$PWD expect_status 2 cgprof check --update --dump-instr=yes true)
    assert_matches stderr "cannot write in $PWD: File too large. Set TMPDIR"
}

# check_on_small_disk SIZE SETUP PROGRAM...: the shell command SETUP runs first.
check_on_small_disk() {
    TMPDIR=$PWD/disk expect_status 2 unshare -rm sh -c \
        "mount -t tmpfs -o size=$1 none disk; $2; cgprof check --update \"\$@\"" sh "${@:3}"
    assert_matches stderr "cannot write in $PWD/disk: No space left on device. Set TMPDIR"
}

test_a_full_disk_names_the_cause() {
    mkdir disk
    unshare -rm mount -t tmpfs none disk || skip 'a private tmpfs cannot be mounted'
    check_on_small_disk 64k 'cat /dev/zero >disk/filler' true
    check_on_small_disk 80k : --dump-instr=yes true
    check_on_small_disk 256k : head -c 1M /dev/zero
}

test_comments_quotes_and_capitals_are_read_as_meant() {
    compile reports/gate.c -static
    echo x >'in put'
    cat >cgprof.ini <<'END'
baseline = b  # note
LIMIT = "Ir=0%" ; strict
[a] # the only one
Command: ./gate  # no arguments; none at all
input = 'in put'
region = "compute"  # the hot part
limit = Ir:compute=+0 # was Ir=2%
env = "SAY=a # b"
exit-status = 5 ; it has spoken
END
    expect_status 0 cgprof check --update -q
    assert_equal '' "$(cat stderr)"
    assert_matches "$(by_processor b b.arm64)" '^context Input: in put$'
    compile reports/gate.c -static -DNOP
    expect_status 3 cgprof check
    assert_matches stdout 'Ir: .* OVER the limit of 0%$'
    assert_matches stdout 'Ir in compute: .* OVER the limit of \+0$'
}

test_a_value_can_still_hold_a_comment_mark() {
    cat >cgprof.ini <<'END'
baseline = old # 1
[a]
command = sh -c 'test "$A" = "x ; y" && test $B = \"1\"'
env = A=x ; y
env = B="1"
END
    host_baseline baseline-1 >'old # 1'
    expect_status 0 cgprof check --update
    assert_matches "old # 1$(by_processor '' .arm64)" '^benchmark a$'
    assert_matches stderr "warning: cgprof.ini:4: '; y' is read as part of the value of env"
}

test_a_command_that_is_quoted_whole_names_the_cause() {
    printf '[a]\ncommand = "true story"\n' >cgprof.ini
    expect_status 2 cgprof check --update
    assert_matches stderr "quotes make all of 'true story' the program's name"
}

test_a_line_has_a_limit() {
    printf '[a]\ncommand = true %016369d\n' 0 >cgprof.ini
    expect_status 0 cgprof check --update
    printf '[a]\ncommand = true %016370d\n' 0 >cgprof.ini
    expect_status 2 cgprof check --update
    assert_matches stderr 'cgprof.ini:2: the line is longer than 16384 bytes'
}
