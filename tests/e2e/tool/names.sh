# Names of inlined functions, from the tool's DWARF reader, and of generated code, from a perf map.
# shellcheck shell=bash

base_names() {
    sed -E 's| [^ ]*/| |g'
}

# assert_chains_agree COMPILER FLAG...
assert_chains_agree() {
    need "$1"
    need llvm-addr2line
    printf '%s\n' '#include <string>' '#include <vector>' 'int distinct(std::vector<std::string> &);' \
        'int main() { std::vector<std::string> words(50, "word"); return distinct(words) - 1; }' >main.cpp
    "$@" -O2 -w -I"$PROGRAMS" -o app "$PROGRAMS/calls/inlined.cpp"
    "$@" -O2 -o containers "$SOURCE/tests/bench/workloads/containers.cpp" main.cpp
    local program
    for program in containers app; do
        profile --dump-instr=yes --compress-pos=no --compress-strings=no ./$program
        awk -v object="$PWD/$program" -f "$SOURCE/tests/e2e/tool/inline_chains.awk" profile.out | base_names >ours
        cut -d ' ' -f 1 ours | llvm-addr2line -ai -e $program | sed 's/ (discriminator.*//' |
            awk '/^0x/ { printf "%s%s", (NR > 1 ? "\n" : ""), $1; depth = 0; next } depth++ { printf " %s", $1 }
                 END { print "" }' | base_names >theirs
        diff ours theirs || fail "the chains of $program differ with $*"
        assert_matches ours ':[0-9]+ .*:[0-9]+'
    done
    assert_matches profile.out '^#:inline .* kitchen::Slow::run\(\)$'
    assert_matches profile.out '^#:inline .* kitchen::Fast::run\(\)$'
}

test_gcc_s_inlined_calls_agree_with_addr2line() {
    assert_chains_agree g++ -gdwarf-5 -gz
    assert_chains_agree g++ -gdwarf-4 -flto
    assert_chains_agree g++ -gdwarf-5 -gsplit-dwarf
}

test_clang_s_inlined_calls_agree_with_addr2line() {
    assert_chains_agree clang++ -gdwarf-5
    assert_chains_agree clang++ -gdwarf-5 -gsplit-dwarf
    assert_chains_agree clang++ -gdwarf-4 -flto -fuse-ld=lld
}

test_neighbours_on_one_line_of_two_files_keep_their_files() {
    printf '%s\n' '#line 7 "first.c"' 'int first(void) { return 1; }' '#line 7 "second.c"' \
        'int second(void) { return 1; }' 'int main(void) { return first() - second(); }' >both.c
    gcc -g -o both both.c
    profile ./both
    assert_equal "$PWD/first.c $PWD/second.c" "$(function_field first .file) $(function_field second .file)"
}

test_a_separate_debug_file() {
    compile calls/inlined.cpp -O2
    objcopy --only-keep-debug inlined inlined.debug
    objcopy --strip-debug --add-gnu-debuglink=inlined.debug inlined
    profile ./inlined
    assert_matches profile.out '^#:inline .* kitchen::Slow::run\(\)$'
    profile --read-inline-info=no ./inlined
    refute_matches profile.out '^#:inline'
}

# Zeros after the line tables make them as large as those of a large program.
enlarge_lines() {
    objcopy --dump-section .debug_line=lines "$1"
    truncate -s 8M lines
    objcopy --update-section .debug_line=lines "$1"
}

test_the_lines_of_a_large_program_come_from_the_reader_alone() {
    local compiler name
    for compiler in g++ clang++; do
        need $compiler
        $compiler -g -O2 -w -I"$PROGRAMS" -o app "$PROGRAMS/calls/inlined.cpp"
        for name in small large; do
            valgrind_tool cgprof -q --deterministic=yes --dump-instr=yes --compress-strings=no \
                --cgprof-out-file=$name.out ./app
            enlarge_lines app
        done
        "$SOURCE/tests/compare/profiles" small.out large.out
    done
    # Valgrind's own messages show whether it has read the lines itself.
    echo 'int main(void) { return *(volatile int *)0; }' >crash.c
    gcc -g -o crash crash.c
    enlarge_lines crash
    expect_status 139 valgrind_tool cgprof --cgprof-out-file=profile.out ./crash
    assert_matches stderr ' main \(in .*/crash\)'
    assert_matches profile.out "^fl=.* $PWD/crash.c$"
    expect_status 139 valgrind_tool cgprof --cgprof-out-file=profile.out --read-inline-info=no ./crash
    assert_matches stderr ' main \(crash\.c:1\)'
    cp -a "$TOOLS" tools
    rm tools/cgprof-symbolize
    printf '#!/bin/sh\nwhile read -r question; do echo; done\n' >tools/cgprof-symbolize # which can read no file
    chmod +x tools/cgprof-symbolize
    TOOLS=$PWD/tools expect_status 139 valgrind_tool cgprof --cgprof-out-file=profile.out ./crash
    assert_matches profile.out "^desc: Warning: source lines of $PWD/crash are missing"
}

test_the_program_cannot_see_the_reader() {
    cat >watch.c <<'END'
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
static void stop(int number) { _exit(3); }
int main(void) {
    if (fork() != 0) { int status; wait(&status); return status != 0; }
    signal(SIGCHLD, stop);
    return late();
}
__attribute__((aligned(8192))) int late(void) { return dup(0) != 3 || waitpid(-1, 0, __WALL) != -1 || errno != ECHILD; }
END
    gcc -g -w -std=gnu89 -o watch watch.c
    ./watch || skip 'the test itself has other descriptors'
    profile ./watch
    refute_matches stderr WARNING
}

test_a_missing_reader_is_a_warning() {
    compile calls/inlined.cpp -O2
    cp -a "$TOOLS" tools
    rm tools/cgprof-symbolize
    TOOLS=$PWD/tools profile ./inlined
    assert_matches stderr 'WARNING: inlined calls are not known'
    ln -s /bin/false tools/cgprof-symbolize
    TOOLS=$PWD/tools profile ./inlined
    assert_matches profile.out '^desc: Warning: inlined calls are not known'
    assert_near 25000000 "$(inclusive main)" 100
}

test_a_region_can_be_an_inlined_function() {
    compile calls/inlined.cpp -O2
    local start
    for start in yes no; do
        profile --instr-atstart=$start --region=kitchen::Slow::run ./inlined
        assert_near 18000000 "$(total Ir)" 30 "Slow::run with --instr-atstart=$start"
        assert_consistent
        profile --instr-atstart=$start --region='*::Fast::run' ./inlined
        assert_near 3000000 "$(total Ir)" 30 "Fast::run with --instr-atstart=$start"
    done
}

test_generated_code_has_the_names_of_the_perf_map() {
    compile languages/generated.c
    profile ./generated
    assert_equal '2002 42 60002' "$(self 'first loop') $(self 'another place') $(self 'second loop')"
    assert_equal '1 1' "$(calls 'first loop') $(calls 'second loop')"
    assert_consistent
}

test_python_s_functions() {
    python3 -c 'import sys; sys.activate_stack_trampoline' 2>/dev/null || skip 'Python 3.12 is not installed'
    printf '%s\n' 'import os' 'def step(): pass' 'for _ in range(700): step()' 'print(os.getpid())' >script.py
    profile --cache-sim=no "$(python3 -c 'import sys; print(sys.executable)')" -X perf script.py
    rm -f "/tmp/perf-$(cat stdout).map"
    assert_equal 700 "$(calls "py::step:$PWD/script.py")"
}

test_node_s_functions() {
    need node
    profile node --perf-basic-prof -e 'function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
        console.log(fib(30) && process.pid)'
    rm -f "/tmp/perf-$(tail -n 1 stdout).map"
    jq -e '[.functions[] | select(.name | test("^JS:.fib")) | .calls] | add > 100000' profile.json
}

# record_true NAME CACHE_FOLDER
record_true() {
    XDG_CACHE_HOME=$2 expect_status 0 valgrind_tool cgprof -q --deterministic=yes --dump-instr=yes \
        --cgprof-out-file=profile.out true
    grep -v '^pid:' profile.out >"$1"
}

test_the_cache_of_the_system_s_lines_changes_no_profile() {
    record_true uncached /dev/null
    grep -q 'csu/libc-start\.c$' uncached || skip 'libc has no debug information'
    local state tables
    for state in empty full cut changed; do
        tables=(cache/cgprof/lines/*)
        case $state in
        cut) truncate -s -1 "${tables[@]}" ;;
        changed) printf 12345678 | dd of="${tables[0]}" bs=1 seek=5000 conv=notrunc status=none ;;
        esac
        record_true $state "$PWD/cache"
        cmp uncached $state
        cksum cache/cgprof/lines/* >$state.sums
        cmp empty.sums $state.sums || fail "a cache that was $state is not whole afterwards"
    done
    # Valgrind's own messages show whether it has read the lines itself.
    # shellcheck disable=SC2016
    XDG_CACHE_HOME=$PWD/cache expect_status 139 valgrind_tool cgprof --cgprof-out-file=profile.out sh -c 'kill -SEGV $$'
    assert_matches stderr ' kill \(in .*/libc\.so'
}

test_a_limit_on_file_sizes_keeps_the_cache_empty() {
    (ulimit -f 1000 && record_true limited "$PWD/cache")
    [[ ! -e cache ]] || fail 'a table was written'
}

test_the_cache_makes_no_home_folder() {
    unset XDG_CACHE_HOME
    HOME=$PWD/home profile true
    [[ ! -e home ]] || fail 'the home folder was made'
    grep -q 'csu/libc-start\.c$' profile.out || skip 'libc has no debug information'
    mkdir home
    HOME=$PWD/home profile true
    [[ -d home/.cache/cgprof/lines ]] || fail 'there is no cache in a home that exists'
}
