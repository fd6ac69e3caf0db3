# Call counts and inclusive costs where control does more than call and return.
# shellcheck shell=bash

# assert_work FUNCTION CALLS MILLIONS: see programs/work.h.
assert_work() {
    assert_equal "$2 calls, $3 million" "$(calls "$1") calls, $(($(inclusive "$1") / 1000000)) million" "$1"
}

exact() {
    echo "$(calls "$1") $(self "$1") $(inclusive "$1")"
}

EVEN_AND_ODD=$(by_processor '6 23 38, 5 15 34' '6 27 52, 5 25 47')

compile_recursion() {
    compile recursion.s "-Wa,--defsym,DEPTH=$1,--defsym,ROUNDS=$2"
}

test_recursion_and_tail_calls_are_counted_once() {
    compile_recursion 100000 1000
    local cache_sim
    for cache_sim in yes no; do
        profile --cache-sim=$cache_sim ./recursion
        assert_equal "100000 $(by_processor '399999 399999' '599997 599997')" "$(exact down)"
        assert_equal "$EVEN_AND_ODD" "$(exact even), $(exact odd)"
        assert_equal "1000 2001 3999" "$(exact ping)"
        assert_equal "999 1998 3997" "$(exact pong)"
        assert_equal "$(by_processor '4002 4002' '3003 3003')" "$(self get_pc) $(inclusive get_pc)"
        assert_consistent
    done
}

test_functions_without_a_frame_and_veneers() {
    only_on arm64 'a link register'
    local distance name expected
    # The linker has a short veneer, and a long one for beyond 4 GiB.
    for distance in 0x20000000 0x180000000; do
        compile frameless.s -Wl,--section-start=.far=$distance
        nm frameless >symbols
        assert_matches symbols veneer
        profile --skip-plt=no ./frameless
        local total
        total=$(total Ir)
        profile ./frameless
        assert_equal "$total" "$(total Ir)"
        while read -r name expected; do
            assert_equal "$expected" "$(exact "$name")" "$name"
        done < <(sed -nE 's|^ +function ([a-z]+) +// |\1 |p' "$ASSEMBLY/frameless.s")
        assert_equal '10 10' "$(call_field '(below main)' far .calls) $(call_field far leaf .calls)"
        assert_equal $((distance < 1 << 32 ? 50 : 60)) "$(self far)" 'far, with its veneer'
        assert_consistent
    done
}

peak_kilobytes() {
    VALGRIND_LIB=$TOOLS /usr/bin/time -o peak -f %M "$VALGRIND" -q --tool=cgprof --cache-sim=no \
        --cgprof-out-file=profile.out "$@" >stdout
    cat peak
}

test_a_hundred_million_tail_calls_take_no_memory() {
    compile_recursion 1 1000
    local few
    few=$(peak_kilobytes ./recursion)
    compile_recursion 1 50000001
    assert_near "$few" "$(peak_kilobytes ./recursion)" 4096 "peak memory"
    load_profile profile.out
    assert_equal "50000001 50000000" "$(calls ping) $(calls pong)"
}

assert_unwinding() {
    assert_work jump_out 18 3
    assert_work with_longjmp 3 9
    assert_work thrower 3 3
    assert_work pass_through 3 6
    assert_work with_exception 3 27
    assert_work with_cold_part 3 5
    assert_work main 1 46
    assert_consistent
}

test_longjmp_exceptions_and_cold_parts() {
    local flags
    for flags in -O0 -O2 "-O2 -static -freorder-blocks-and-partition"; do
        # shellcheck disable=SC2086
        compile calls/unwinding.cpp $flags
        profile ./unwinding
        assert_unwinding
        refute_matches profile.out 'fn=.*\.cold'
    done
    nm unwinding >symbols
    assert_matches symbols 'with_cold_part\.cold'
}

# The core gives a wrapper or a replacement the name of its original, so they differ by their cost.
test_a_call_goes_to_the_wrapper_or_the_replacement_that_runs() {
    compile calls/wrapped.c -O2 -Wl,-z,now
    local backend
    for backend in $(by_processor 'native portable' portable); do
        profile --backend="$backend" ./wrapped
        jq -r '.functions[] | select(.name | test("^(wrapped|replaced|getppid|by_)"))
            | "\(.name | sub("~.*"; "")) \(.calls) \(.self.Ir / 1e6 | floor) \(.inclusive.Ir / 1e6 | floor)"' \
            profile.json | sort | diff - <(printf '%s\n' 'by_pointer 1 0 3' 'by_stub 1 0 8' 'by_tail_call 1 0 3' \
            'getppid 2 0 0' 'getppid 2 8 8' 'replaced 1 16 16' 'wrapped 3 3 3' 'wrapped 3 6 9')
        assert_consistent
    done
}

# Renames each function of profile.json that is known by its address, from an unstripped program.
name_stripped_functions() {
    nm "$1" | jq -Rn '[inputs | split(" ") | {key: (.[0] | sub("^0*"; "0x")), value: .[2]}] | from_entries' >names.json
    jq --slurpfile names names.json '.functions |= map(select(.object | endswith("/stripped"))
        | .name = ($names[0][.name] // .name))' profile.json >named.json
    mv named.json profile.json
}

test_a_stripped_program_has_the_same_calls() {
    compile calls/unwinding.cpp -O2
    strip -o stripped unwinding
    profile ./stripped
    name_stripped_functions unwinding
    assert_unwinding
}

test_code_without_symbols_or_unwind_tables() {
    compile_recursion 100 2
    strip -o stripped recursion
    profile ./stripped
    name_stripped_functions recursion
    assert_equal "100 $(by_processor '399 399' '597 597'), $EVEN_AND_ODD" "$(exact down), $(exact even), $(exact odd)"
}

test_signal_handlers_pay_for_themselves() {
    compile calls/signals.c
    local on_alternate_stack
    for on_alternate_stack in "" yes; do
        profile ./signals $on_alternate_stack
        assert_equal 6 "$(cat stdout)" "what the program counted"
        assert_work outer_handler 3 6
        assert_work inner_handler 4 4
        assert_work escaping_handler 3 9
        assert_work mending_handler 3 3
        assert_work interrupted 3 3
        assert_work abandoned 3 0
        assert_work escape 3 3
        assert_work main 1 7
        assert_equal "3 18 18" "$(exact faulting)"
        assert_consistent
    done
}

test_coroutines_cost_nothing_while_suspended() {
    compile calls/coroutines.c
    local way
    for way in ucontext ret longjmp; do
        profile ./coroutines $way
        assert_work step 6 14
        assert_work body 2 14
        # Until it first yields, a coroutine that was started by a call looks like any callee.
        assert_work schedule 1 "$([[ $way == longjmp ]] && echo 32 || echo 30)"
        assert_equal 12 "$(calls switch_to)"
        assert_consistent
    done
}

assert_library_calls() {
    assert_equal "3 3 1" "$(call_field use_library first_plugin .calls) $(call_field use_library chosen .calls) $(call_field tail_call_library first_plugin .calls)" "calls with $1"
    assert_work use_library 1 9
    assert_work tail_call_library 1 1
    assert_work first_plugin 4 4
    assert_consistent
}

test_no_way_of_linking_hides_a_call() {
    compile calls/plugin.c -shared -fpic
    local flags
    for flags in -Wl,-z,lazy -Wl,-z,now -fno-plt "-no-pie -fno-pie" \
        "$(by_processor '-fcf-protection -Wl,-z,ibtplt' '-mbranch-protection=standard -no-pie -Wl,-z,force-bti,-z,pac-plt')" \
        "$(by_processor '-mindirect-branch=thunk-inline -fno-plt -fcf-protection=none' -mharden-sls=all)"; do
        # shellcheck disable=SC2086
        compile calls/linking.c -O2 $flags ./plugin
        profile --cache-sim=no ./linking
        assert_library_calls "$flags"
    done
    compile calls/linking.c -O2 -static -DSTATIC "$PROGRAMS/calls/plugin.c"
    profile ./linking
    assert_library_calls -static
}

test_libraries_at_one_address_stay_apart() {
    compile calls/plugin.c -shared -fpic -DNAME=second_plugin -DMILLIONS=2 && mv plugin second.so
    compile calls/plugin.c -shared -fpic -DNAME=third_plugin -DMILLIONS=5 && mv plugin third.so
    compile calls/linking.c "$PROGRAMS/calls/plugin.c"
    profile ./linking ./second.so ./third.so ./second.so
    assert_equal 1 "$(sort -u stdout | wc -l)" "distinct addresses"
    assert_work second_plugin 2 4
    assert_work third_plugin 1 5
    assert_equal "2 1" "$(call_field use_plugin second_plugin .calls) $(call_field use_plugin third_plugin .calls)"
    assert_equal "$PWD/third.so $PROGRAMS/calls/plugin.c" "$(function_field third_plugin '"\(.object) \(.file)"')"
}

test_generated_code_is_counted_as_it_changes() {
    compile calls/linking.c "$PROGRAMS/calls/plugin.c"
    profile ./linking
    assert_equal "2 $((202 + 152))" \
        "$(function_field use_generated_code '.callees[] | select(.object == "???") | "\(.calls) \(.inclusive.Ir)"')"
}

test_two_hundred_threads() {
    compile processes/threads.cpp -pthread
    profile --cache-sim=no ./threads
    assert_equal joined "$(cat stdout)"
    assert_equal 200 "$(calls task)"
    assert_between 200000000 210000000 "$(inclusive task)"
    assert_between 0 2000000 "$(inclusive main)"
    assert_equal 201 "$(grep -c '^#:tree ' profile.out)"
    assert_consistent
}

test_a_full_context_tree_is_folded_and_calls_stay_exact() {
    compile calls/many_contexts.c -static
    profile ./many_contexts
    assert_equal "524288 262144" "$(calls left0) $(calls right1)"
    assert_between 1000 100001 "$(grep -c '^#:context ' profile.out)" "written contexts"
    assert_matches profile.out '^#:context [0-9]+ 0 '
    assert_matches profile.out "^#:context [0-9]+ [1-9][0-9]* $(self late)( |\$)"
    assert_consistent
}

test_instrumentation_that_starts_in_a_signal_handler() {
    cat >handler.c <<'END'
#include <callgrind.h>
#include <signal.h>
static void start(int number) { CALLGRIND_START_INSTRUMENTATION; }
int main(void) { signal(SIGUSR1, start); raise(SIGUSR1); for (volatile int i = 0; i < 100000; i++); }
END
    gcc -g -isystem "$VALGRIND_INCLUDEDIR" -o handler handler.c
    profile --instr-atstart=no ./handler
    assert_consistent
}
