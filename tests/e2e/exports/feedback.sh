# The exports to compilers and linkers: known counts, and the real consumers.
# shellcheck shell=bash

SAMPLE=$PROGRAMS/reports/feedback.c

# train [PROGRAM [ARGS...]]: writes profile.out, and the program's output to `expected`.
train() {
    cgprof run --feedback -q -o profile.out "${@:-./app}" >expected
}

# export_as FORMAT [BINARY]: writes the file FORMAT.
export_as() {
    cgprof export --to="$1" --binary="${2:-app}" -o "$1" profile.out
}

# Prints one function of the file llvm-sample.
samples_of() {
    awk -v name="$1:" '/^[^ ]/ { wanted = index($0, name) == 1 } wanted' llvm-sample
}

# assert_known_counts [STEP NOTE COMMON RARE FILL]: the arguments are linkage names.
assert_known_counts() {
    local step=${1:-step} note=${2:-note} common=${3:-common} rare=${4:-rare} fill=${5:-fill}
    samples_of "$step" >step.txt
    assert_matches step.txt "^$step:[0-9]+:10000\$"
    assert_matches step.txt "^ 2: $note:[0-9]+\$"
    assert_matches step.txt '^  2: 10000$'
    assert_matches step.txt '^  3: 1000$'
    assert_matches step.txt '^ 4: 0$'
    assert_matches step.txt "^ 5: 10000 ($common:9900 $rare:100|$rare:100 $common:9900)\$"
    samples_of "$fill" >fill.txt
    assert_matches fill.txt "^$fill:[0-9]{1,2}:2\$"
    assert_matches fill.txt '^ 2: 2$'
    refute_matches llvm-sample '^[^ ]*never'
}

assert_same_output() {
    assert_equal "$(cat expected)" "$("$1")" "the output of $1"
}

test_counts_from_gcc_and_clang() {
    need clang
    local build
    for build in 'gcc -gdwarf-4 -no-pie' 'gcc -gdwarf-5' 'clang -gdwarf-4' 'clang -gdwarf-5 -no-pie' \
        'gcc -gdwarf-4 -gsplit-dwarf'; do
        echo "$build"
        $build -O2 -o app "$SAMPLE"
        train
        export_as llvm-sample
        assert_known_counts
    done
}

test_cpp_has_linkage_names() {
    need clang++
    clang++ -O2 -g -x c++ -o app "$SAMPLE"
    train
    export_as llvm-sample
    assert_known_counts _Z4stepj _ZL4notej _Z6commonj _Z4rarej _Z4fillPvm
    clang++ -O2 -g -x c++ -fprofile-sample-use=llvm-sample -Rpass-analysis=sample-profile \
        -o rebuilt "$SAMPLE" 2>remarks
    assert_matches remarks 'Applied 1000 samples'
    assert_same_output ./rebuilt
}

test_static_cpp_functions_from_gcc_have_linkage_names() {
    sed 's/^KEPT/static KEPT/' "$SAMPLE" >app.cpp
    g++ -O2 -g -o app app.cpp
    train
    export_as llvm-sample
    assert_matches llvm-sample '^_ZL4stepj:[0-9]+:10000$'
    assert_matches llvm-sample '^_ZL4fillPvm:[0-9]+:2$'
}

test_shared_library() {
    gcc -O2 -g -fPIC -shared -o libapp.so "$SAMPLE"
    gcc -o app -L. -lapp -Wl,-rpath,"$PWD"
    train
    export_as llvm-sample libapp.so
    assert_known_counts
}

# Prints "ADDRESS COUNT" for each address that a BOLT profile has calls from outside to.
arrivals() {
    awk '$1 == "B" { sum[$3] += $4; if ($2 == "0") entry[$3] } END { for (to in entry) print to, sum[to] }' "$1"
}

# assert_stubs_add_nothing BINARY
assert_stubs_add_nothing() {
    local skip name
    for skip in no yes; do
        train --skip-plt=$skip ./app
        export_as llvm-sample "$1"
        for name in direct tail sometimes pointed pointed_tail; do
            samples_of $name >$name.txt
            assert_matches $name.txt "^$name:[0-9]+:1000\$"
            assert_matches $name.txt '^ 2: 1000( own:500)?$'
        done
        export_as afdo "$1" 2>stderr
        export_as symbol-order "$1"
        cat llvm-sample afdo symbol-order >"all.$skip"
        export_as bolt "$1"
        mv bolt "bolt.$skip"
    done
    cmp all.no all.yes
    # A call through a library's own stub can come from that stub, or from outside, which is 0.
    assert_equal '' "$(grep -vxFf bolt.no bolt.yes | grep -v '^B 0 ')" 'BOLT records that skipping adds'
    assert_equal '' "$(grep -vxFf <(arrivals bolt.no) <(arrivals bolt.yes))" 'arrivals that skipping changes'
    assert_equal "$(grep ^F bolt.no)" "$(grep ^F bolt.yes)" 'fall-throughs'
}

test_skipped_stubs_are_not_counted_as_their_callers() {
    need clang
    local build guarded
    guarded=$(by_processor '-fcf-protection -Wl,-z,ibtplt' '-mbranch-protection=bti -no-pie -Wl,-z,force-bti')
    for build in 'gcc -O2' "gcc -O2 $guarded,-z,now" 'clang -Os -fno-pie -no-pie'; do
        echo "$build"
        $build -gdwarf-4 -o app "$PROGRAMS/reports/stubs.c"
        assert_stubs_add_nothing app
    done
    sed -i 's/_dl_runtime_resolve.*/0x121c0/' profile.out # as from a stripped loader
    export_as llvm-sample
    assert_matches llvm-sample '^tail:1000:1000$'
    objdump -d app >code
    assert_matches code "$(by_processor je 'b[[:space:]]').*<srand@plt>" # arm64 has no conditional tail calls
    gcc -O2 -g -fPIC -shared -o libapp.so "$PROGRAMS/reports/stubs.c"
    gcc -o app -L. -lapp -Wl,-rpath,"$PWD"
    assert_stubs_add_nothing libapp.so
}

test_separate_debug_file() {
    local id
    for id in sha1 none; do
        gcc -O2 -g -Wl,--build-id=$id -o app "$SAMPLE"
        objcopy --only-keep-debug --compress-debug-sections app app.debug
        objcopy --strip-all --add-gnu-debuglink=app.debug app
        train
        export_as llvm-sample
        assert_known_counts
        gcc -O1 -g -o app.debug "$SAMPLE"
        expect_status 2 export_as llvm-sample
        assert_matches stderr 'app: it has no debug information'
        expect_status 2 export_as symbol-order
        assert_matches stderr 'app: it has no function symbols'
    done
}

test_clang_uses_the_samples() {
    need clang
    need llvm-profdata
    local flags=(-O2 -g -fdebug-info-for-profiling)
    clang "${flags[@]}" -o app "$SAMPLE"
    train
    export_as llvm-sample
    llvm-profdata show --sample --function=step llvm-sample >shown
    assert_matches shown ' 10000, calls: common:9900 rare:100'
    clang "${flags[@]}" -fprofile-sample-use=llvm-sample -Werror -o rebuilt "$SAMPLE"
    assert_same_output ./rebuilt
    clang "${flags[@]}" -fprofile-sample-use=llvm-sample -Rpass-analysis=sample-profile \
        -S -emit-llvm -o app.ll "$SAMPLE" 2>remarks
    assert_matches remarks 'Applied 1000 samples'
    assert_matches remarks 'Applied 10000 samples from profile \(offset: [0-9]+\.[0-9]+\)'
    assert_matches app.ll '"function_entry_count", i64 1000[01]'
}

test_an_unrolled_loop_counts_its_rounds() {
    need clang
    printf '%s\n' 'volatile int sink;' 'int main(int argc, char **argv) {' \
        '#pragma clang loop unroll_count(4)' 'for (int i = 0; i < 4000 * argc; i++)' \
        'sink = i;' '}' >loop.c
    clang -O2 -g -fdebug-info-for-profiling -o app loop.c
    train
    export_as llvm-sample
    assert_matches llvm-sample '^ 3(\.[0-9]+)?: 4000$'
}

# Prints the count that gcc gives each block of step, in thousandths of the first.
block_shares() {
    sed -n '/^void step (/,/^}/s/.*basic block [0-9]*, .* count \([0-9]*\).*/\1/p' dump |
        awk 'NR == 1 { entries = $1 } { printf "%.0f\n", 1000 * $1 / entries }' | xargs
}

test_gcc_uses_afdo() {
    gcc -O2 -g -o app "$SAMPLE"
    train
    expect_status 0 export_as afdo
    assert_matches stderr 'afdo is experimental'
    gcc -O2 -g -Werror -fauto-profile=afdo -fdump-ipa-afdo-blocks-details=dump -o rebuilt "$SAMPLE"
    assert_matches dump 'count:? 10000\b'
    assert_matches dump 'count:? 9900\b'
    assert_same_output ./rebuilt
}

# Two branches on one line, of which the first runs 99,000 times and the second 1,000.
write_one_line_branches() {
    printf '%s\n' 'volatile long sum;' '__attribute__((noinline)) void step(long i) {' \
        'if (i % 100) sum += i; else sum = 0;' '}' \
        'int main(void) { for (long i = 0; i < 100000; i++) step(i); }' >app.c
}

test_gcc_13_and_later_tell_the_branches_of_a_line_apart() {
    local compiler
    compiler=$(make -s --no-print-directory -C "${BUILD:?}" print-CC)
    (($($compiler -E -P - <<<__GNUC__) >= 13)) || skip 'the build did not use gcc 13 or later'
    write_one_line_branches
    $compiler -O2 -g -o app app.c
    train
    export_as afdo
    $compiler -O2 -g -Werror -fauto-profile=afdo -fdump-ipa-afdo-blocks-details=dump -c app.c
    assert_equal '1000 990 10 1000' "$(block_shares)"
}

# words NUMBER...: a pattern for these 32-bit words in the output of `od -tx1`, without its blanks.
words() {
    printf '%08x\n' "$@" | sed -E 's/(..)(..)(..)(..)/\4\3\2\1/' | tr -d '\n'
}

test_afdo_follows_the_version_of_gcc() {
    local gcc version hot
    write_one_line_branches
    gcc -O2 -g -S app.c
    for gcc in 12:2 13:2 15:2 16:3; do
        version=${gcc#*:} gcc=${gcc%:*} hot=$(words $((1 << 16 | 1)) 0 99000 0)
        sed -E "s/(\"GNU C[0-9]+) [0-9]+/\1 $gcc/" app.s | gcc -x assembler -o app -
        train
        export_as afdo
        od -An -v -tx1 afdo | tr -d ' \n' >bytes
        assert_matches bytes "^$(words 0x67636461 "$version" 0)"
        if ((gcc == 12)); then refute_matches bytes "$hot"; else assert_matches bytes "$hot"; fi
    done
}

test_bolt_uses_the_branches() {
    need llvm-bolt-19
    gcc -O2 -g -no-pie -Wl,-q -o app "$SAMPLE"
    train
    export_as bolt
    llvm-bolt-19 app -pa -p bolt -o rebuilt --reorder-blocks=ext-tsp --reorder-functions=cdsort \
        --split-functions --print-cfg --print-only=step >log 2>&1 || fail "$(cat log)"
    assert_matches log 'traces mismatching disassembled function contents: 0'
    assert_matches log 'Exec Count +: 10000'
    assert_matches log 'Successors: .*count: 9000\).*count: 1000\)|Successors: .*count: 1000\).*count: 9000\)'
    assert_same_output ./rebuilt
}

test_lld_uses_the_symbol_order() {
    need ld.lld
    gcc -O2 -g -o app "$SAMPLE"
    train
    export_as symbol-order
    grep -Ex 'common|rare|fill|never' symbol-order >wanted
    assert_equal 'common rare fill' "$(xargs <wanted)"
    gcc -O2 -ffunction-sections -fuse-ld=lld -Wl,--symbol-ordering-file=symbol-order \
        -o rebuilt "$SAMPLE"
    assert_equal 'common rare fill never' "$(nm -nj rebuilt | grep -Ex 'common|rare|fill|never' | xargs)"
    assert_same_output ./rebuilt
}

test_profiles_add_up_and_a_binary_can_move() {
    gcc -O2 -g -o app "$SAMPLE"
    train
    mv profile.out first.out
    mv app moved
    train ./moved twice
    cgprof export --to=llvm-sample --binary=moved -o llvm-sample first.out profile.out
    assert_matches llvm-sample '^step:[0-9]+:30000$'
}

test_refusals() {
    gcc -O2 -g -o app "$SAMPLE"
    cgprof run -q --cache-sim=no -o plain.out ./app >expected
    expect_status 2 cgprof export --to=bolt --binary=app plain.out
    assert_matches stderr 'cgprof run --feedback'
    train --fn-skip=common ./app
    expect_status 2 export_as bolt
    assert_matches stderr 'made with --fn-skip'
    train --skip-plt=yes --toggle-collect=main ./app
    expect_status 2 export_as bolt
    assert_matches stderr 'made with --toggle-collect and --skip-plt=yes.*cgprof run --feedback'
    train
    expect_status 2 cgprof export --to=bolt --binary=app profile.out plain.out
    assert_matches stderr 'costs without addresses'
    expect_status 2 cgprof export --to=bolt profile.out
    assert_matches stderr 'needs --binary'
    expect_status 2 cgprof export --to=bolt --binary=app -o app profile.out
    assert_matches stderr 'would replace the program'
    expect_status 2 cgprof export --to=bolt --binary=app --hide=step profile.out
    assert_matches stderr 'cannot follow filters'
    expect_status 2 export_as bolt profile.out
    assert_matches stderr 'profile.out: this is not an ELF'
    gcc -O1 -g -o app "$SAMPLE"
    expect_status 2 export_as bolt
    assert_matches stderr 'app: its build id is [0-9a-f]+, but .*/app was profiled with'
    [[ ! -e bolt ]] || fail 'a refused export left a file'
}
