# Allocation events, against known counts and against memcheck.
# shellcheck shell=bash

heap_counts() {
    function_field "$1" '.self | "\(.Allocs) \(.AllocBytes) \(.Frees) \(.FreeBytes)"'
}

assert_known_counts() {
    assert_equal "10 1000 10 1000" "$(heap_counts use_malloc)" malloc
    assert_equal "1 77 1 77" "$(heap_counts use_calloc)" calloc
    assert_equal "3 200040 3 200040" "$(heap_counts use_realloc)" realloc
    assert_equal "4 449 4 449" "$(heap_counts use_aligned)" "the aligned family"
    assert_equal "20000 1010000 20000 1010000" "$(heap_counts use_many)" "many live blocks"
    assert_equal "1 5 1 5" "$(heap_counts fail)" "failed calls"
    assert_consistent
}

check_allocator() {
    compile heap/allocators.c -w "$@"
    profile ./allocators fail
    assert_known_counts
}

test_dynamic_glibc() {
    check_allocator
}

test_static_glibc() {
    check_allocator -static
}

test_jemalloc() {
    check_allocator -ljemalloc
}

test_mimalloc() {
    check_allocator -lmimalloc
}

test_tail_calls_without_a_plt() {
    check_allocator -O2 -fno-plt
}

test_the_calling_line_pays_when_stubs_are_shown() {
    compile heap/allocators.c -w
    profile --skip-plt=no --cache-sim=no ./allocators fail
    assert_known_counts
}

test_every_operator_new_and_delete() {
    local flags
    for flags in -pie -static -ljemalloc -lmimalloc; do
        compile heap/operators.cpp -std=c++17 -O0 -Wl,--no-as-needed $flags
        profile ./operators
        assert_equal "12 96 12 96" "$(heap_counts use_operators)" "operators with $flags"
    done
}

test_the_heap_is_watched_while_operator_new_is_out_of_memory() {
    compile heap/out_of_memory.cpp -O2 -static -Wl,--wrap=malloc
    profile ./out_of_memory
    assert_equal "1 5 2 105" "$(heap_counts release_reserve)" "the new-handler"
    assert_equal "2 35" "$(inclusive is_helped Allocs) $(inclusive is_helped AllocBytes)" "the second try"
    assert_equal "0 0" "$(self is_refused Allocs) $(self is_refused Frees)" "failed calls"
    assert_equal 3 "$(inclusive __cxa_allocate_exception Allocs)" exceptions
    assert_consistent
}

assert_same_as_memcheck() {
    profile "$@"
    expect_status 0 valgrind_tool memcheck --run-libc-freeres=no --run-cxx-freeres=no "$@"
    assert_equal "$(tr -d , <stderr | sed -nE 's/.*usage: ([0-9]+) allocs ([0-9]+) frees ([0-9]+) .*/\1 \2 \3/p')" \
        "$(total Allocs) $(total Frees) $(total AllocBytes)" "$1"
}

test_totals_agree_with_memcheck() {
    compile heap/allocators.c -w
    assert_same_as_memcheck ./allocators
    assert_same_as_memcheck sqlite3 :memory: 'create table t(a); insert into t values (1); select * from t'
}

test_a_thread_that_ends_frees_nothing_more() {
    compile processes/short_threads.c -pthread
    assert_same_as_memcheck ./short_threads
    assert_equal 20 "$(total Frees)"
}

test_heap_can_be_left_out() {
    profile --heap=no true
    assert_matches profile.out '^events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw$'
}
