# Allocators other than the C library's: pools, declared functions and Rust's, and the warning for
# those that cannot be seen.
# shellcheck shell=bash

readonly UNSEEN='allocations are missing: '

heap_totals() {
    jq -r '.totals | "\(.Allocs) \(.AllocBytes) \(.Frees) \(.FreeBytes)"' profile.json
}

peak_and_exit() {
    jq -r '.heap.totals | "\(.peak_bytes) \(.exit_bytes)"' profile.json
}

# profile_pools CASE [OPTION...]
profile_pools() {
    [[ -e pools ]] || compile heap/pools.c -O0
    profile "${@:2}" ./pools "$1"
    assert_consistent
    refute_matches stderr WARNING
}

assert_unseen() {
    assert_matches stderr "WARNING: $UNSEEN$1"
    assert_matches profile.out "^desc: Warning: $UNSEEN$1"
}

test_announced_blocks_agree_with_memcheck() {
    profile_pools fixed
    assert_equal '1001 64100 2 128' "$(heap_totals)"
    assert_equal '1000 64000' "$(self announce Allocs) $(self announce AllocBytes)"
    assert_equal '64000 63972' "$(peak_and_exit)"
    expect_status 0 valgrind_tool memcheck ./pools fixed
    assert_matches stderr 'in use at exit: 63,972 bytes in 999 blocks'
    assert_matches stderr 'total heap usage: 1,00[01] allocs'
    profile_pools fixed --alloc-fn=announce
    assert_equal 1001 "$(self in_fixed_memory Allocs)"
}

test_a_pool_in_a_block_from_malloc_counts_once() {
    profile_pools malloc
    assert_equal '3000 192000 3000 192000' "$(heap_totals)"
    assert_equal '0 0' "$(inclusive get_supply Allocs) $(inclusive get_supply AllocBytes)"
    assert_equal 192000 "$(inclusive main AllocBytes)"
    assert_equal '100000 0' "$(peak_and_exit)"
    assert_equal 'announce 64000,get_supply 36000' \
        "$(jq -r '[.heap.lines[] | "\(.name) \(.peak_bytes)"] | join(",")' profile.json)"
    profile_pools header
    assert_equal '20000 160000 20000 160000' "$(heap_totals)"
    profile_pools nested
    assert_equal '10 320 10 320' "$(heap_totals)"
    assert_equal '8192 8192' "$(peak_and_exit)"
}

test_a_supply_that_is_already_in_a_written_part_stays_there() {
    compile heap/pools.c -O0
    profile --dump-after=get_supply --combine-dumps=yes ./pools nested
    assert_equal '11 8512 10 320' "$(heap_totals)"
}

test_every_pool_request() {
    profile_pools requests
    assert_equal '12 1350 12 1350' "$(heap_totals)"
    assert_equal '4096 0' "$(peak_and_exit)"
}

test_a_block_may_reach_past_its_supply() {
    profile_pools overhang
    assert_equal '4 2048 4 2048' "$(heap_totals)"
}

test_senseless_requests_leave_a_consistent_profile() {
    compile heap/pools.c -O0
    local seed
    for seed in 1 2 3 4 5 6; do
        SEED=$seed profile ./pools random
        assert_consistent
    done
    assert_matches stderr 'WARNING: an announced block overlaps'
    assert_matches stderr 'WARNING: a block that is larger than any memory'
}

test_a_declared_wrapper_counts_like_what_it_wraps() {
    profile_pools growing --allocator=checked_realloc,block=1
    assert_equal '10 5500 10 5500' "$(heap_totals)"
    assert_equal 10 "$(self growing_in_place Allocs)"
}

test_a_namesake_of_tcmalloc_s_is_no_allocator() {
    profile_pools namesake
    assert_equal '1 4 1 4' "$(heap_totals)"
}

test_no_warning_comes_of_looking_too_early_or_of_rust_without_its_start_up() {
    expect_status 0 valgrind_tool cgprof -q --dump-every-bb=500 --combine-dumps=yes true
    refute_matches stderr WARNING
    need rustc
    echo '#![no_main] #[no_mangle] pub extern "C" fn main() -> i32 { 0 }' >bare.rs
    rustc -O --edition 2021 bare.rs
    profile ./bare
    refute_matches stderr WARNING
}

DECLARED=('--allocator=arena_get,count=2,size=3' '--deallocator=arena_put,block=2')

test_declared_functions() {
    profile_pools undeclared
    assert_equal '6 6000 0 0' "$(heap_totals)"
    profile_pools undeclared "${DECLARED[@]}" --allocator=arena_grow,block=1,result=3
    assert_equal '102 5040 101 5010' "$(heap_totals)"
    assert_equal '102 5040' "$(self undeclared Allocs) $(self undeclared AllocBytes)"
    assert_equal '6000 6000' "$(peak_and_exit)"
    assert_matches profile.out '^desc: Options: .* --allocator=arena_get,count=2,size=3 '
}

test_a_declaration_that_cannot_be_right_is_refused() {
    local option
    for option in --allocator={,f\,2,f\,size=0,f\,size="$(by_processor 7 9)",f\,size=12,f\,bytes=1} \
        --allocator=f,size=1,{block=1,size=2} --deallocator=f,size=1; do
        expect_status 2 valgrind_tool cgprof "$option" true
        assert_matches stderr "Bad option for cgprof: $option: [a-z]"
    done
    expect_status 2 valgrind_tool cgprof --heap=no --allocator=f true
    profile '--allocator=Pool::get(int, char),size=2' true
    assert_matches stderr 'Pool::get\(int, char\),size=2 matched nothing'
}

test_evidence_of_unseen_blocks_is_a_warning() {
    compile heap/pools.c -O0
    profile --deallocator=arena_put,block=2 ./pools undeclared
    assert_unseen 'undeclared frees a block that cgprof did not see allocated'
    profile "${DECLARED[@]}" ./pools secret
    assert_unseen 'freed_in_secret is given memory that cgprof did not see freed'
    profile --allocator=inlined_get ./pools inlined
    assert_unseen 'inlined_get is inlined into inlined,'
}

test_a_program_without_symbols_breaks_only_the_limits_on_its_heap() {
    compile heap/allocators.c -w -static -s
    profile ./allocators
    assert_unseen '.*no allocator that cgprof knows'
    expect_status 0 cgprof check --baseline=baseline --update --limit=Ir=0% -- ./allocators
    expect_status 0 cgprof check --baseline=baseline --limit=Ir=0% -- ./allocators
    expect_status 2 cgprof check --baseline=baseline --limit=Allocs=0% -- ./allocators
    assert_matches stdout "$UNSEEN"
}

test_tcmalloc() {
    local library
    library=$(gcc -print-file-name=libtcmalloc_minimal.so.4)
    [[ -e $library ]] || skip 'tcmalloc is not installed'
    compile heap/allocators.c -w "$library"
    profile ./allocators
    refute_matches stderr WARNING
    assert_equal '20000 1010000 20000' "$(self use_many Allocs) $(self use_many AllocBytes) $(self use_many Frees)"
    echo 'void *tc_new(long), *tc_malloc_skip_new_handler(long), tc_delete_sized(void *, long), tc_free(void *);
          int main(void) { tc_delete_sized(tc_new(10), 10); tc_free(tc_malloc_skip_new_handler(5)); }' >own.c
    gcc -o own own.c "$library"
    profile ./own
    assert_equal '2 15 2' "$(self main Allocs) $(self main AllocBytes) $(self main Frees)"
}

test_an_allocator_in_a_file_named_like_a_loader() {
    mkdir ld-work
    echo 'static char memory[1 << 20], *top = memory;
          void *malloc(unsigned long size) { return (top += (size + 15) & -16) - size; }
          void free(void *block) {}' >library.c
    echo 'void *malloc(unsigned long), *volatile block;
          int main(void) { for (int i = 0; i < 1000; i++) block = malloc(16); }' >program.c
    gcc -shared -fPIC -o ld-work/library.so library.c
    gcc -o program program.c "$PWD/ld-work/library.so"
    profile ./program
    assert_equal 1000 "$(self main Allocs)"
}

test_musl() {
    need musl-gcc
    local link
    for link in -pie -static; do
        musl-gcc -g -O1 -fno-builtin -w $link -D'pvalloc=valloc' -o allocators "$PROGRAMS/heap/allocators.c"
        profile ./allocators
        refute_matches stderr WARNING
        assert_equal '20000 1010000 20000' "$(self use_many Allocs) $(self use_many AllocBytes) $(self use_many Frees)"
        assert_consistent
    done
}

# Prints the allocations and bytes of 1,000 boxes.
profile_boxes() {
    need rustc
    rustc -g --edition 2021 "$@" "$PROGRAMS/heap/global_allocator.rs"
    profile ${ALLOCATOR:+"$ALLOCATOR"} ./global_allocator 1000
    assert_consistent
    jq -r '.functions[] | select(.name | test("^global_allocator::make_boxes")) | .inclusive |
           "\(.Allocs) \(.AllocBytes)"' profile.json >boxes
}

test_rust_s_entry_points() {
    local flags
    for flags in -Copt-level=0 '-Copt-level=0 --cfg=system' '-O --cfg=system' '-O -Clto --cfg=system'; do
        # shellcheck disable=SC2086
        profile_boxes $flags
        assert_equal '1000 48000' "$(cat boxes)" "boxes with $flags"
        [[ $flags != *system ]] || refute_matches stderr WARNING
    done
    assert_equal null "$(jq '[.heap.lines[].name | select(test("__r(ust|dl)_"))][0]' profile.json)"
}

test_an_inlined_rust_allocator_is_a_warning() {
    local flags
    for flags in -Copt-level=3 -Clto -Cstrip=symbols; do
        profile_boxes -O $flags
        assert_unseen "this Rust program's global allocator is inlined"
    done
    objcopy --remove-section=.comment global_allocator # as from an older rustc
    profile ./global_allocator 1000
    assert_unseen "this Rust program's global allocator is inlined"
    ALLOCATOR='--allocator=*GlobalAlloc>::alloc*,size=2' profile_boxes -Copt-level=0 --cfg=outlined
    refute_matches stderr WARNING
}
