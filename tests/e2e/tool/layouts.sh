# Names and lines, however a file is laid out in memory.
# shellcheck shell=bash

assert_has_names() {
    profile ./allocators
    assert_equal "$PROGRAMS/heap/allocators.c $PWD/allocators" "$(function_field use_many '"\(.file) \(.object)"')"
    assert_equal 20000 "$(self use_many Allocs)"
}

test_a_gap_before_the_code() {
    compile heap/allocators.c -w -Wl,-z,max-page-size=0x200000
    assert_has_names
    compile heap/allocators.c -w -no-pie -Wl,-z,max-page-size=0x200000
    assert_has_names
}

test_code_in_a_segment_of_its_own() {
    echo '__attribute__((section("far"))) int far_away(int n) { while (n > 1) n--; return n; }
          int main(void) { return far_away(100000) - 1; }' >far.c
    gcc -no-pie -o far far.c -Wl,--section-start=far=0x2000000
    profile ./far
    assert_equal "1 $PWD/far" "$(function_field far_away '"\(.calls) \(.object)"')"
}

test_a_header_that_is_not_mapped() {
    echo 'SECTIONS { . = 0x400000; .text : { *(.text) } . = 0x600000; .data : { *(.data) } }' >script
    compile loop.s -Wl,-T,script,--build-id=none
    readelf -lW loop | awk '$1 == "LOAD" && $2 ~ /^0x0+$/ { exit 1 }' || fail 'the header is mapped'
    profile ./loop
    assert_equal "250 $PWD/loop" "$(function_field leaf '"\(.calls) \(.object)"')"
}

test_a_library_that_is_deleted_before_its_code_runs() {
    echo 'int data = 1; int late(void) { return data - 1; }' >late.c
    echo 'void *dlopen(const char *, int), *dlsym(void *, const char *); int unlink(const char *);
          int main(void) { void *library = dlopen("./late.so", 2); unlink("late.so");
                           return ((int (*)(void))dlsym(library, "late"))(); }' >main.c
    gcc -shared -fPIC -nostartfiles -Wl,-z,max-page-size=0x200000 -o late.so late.c
    gcc -o main main.c -ldl
    profile ./main
    assert_equal "1 $PWD/late.so" "$(function_field late '"\(.calls) \(.object)"')"
}

# Without its sections, only the code shows that a slot still leads to the binder.
test_a_lazily_bound_program_runs_when_its_file_is_gone() {
    printf '%s\n' '#include <stdio.h>' 'int main(void) { puts("first"); return puts("second") < 0; }' >lazy.c
    gcc -O1 -Wl,-z,lazy -o lazy lazy.c
    exec 9<lazy
    rm lazy
    profile /proc/self/fd/9
    assert_equal $'first\nsecond' "$(<stdout)"
    assert_equal 2 "$(calls puts)"
}

test_symbols_that_valgrind_cannot_read_are_a_breach() {
    expect_breach
    compile loop.s
    # With the count of section headers right and their size wrong, the core gives the file up.
    printf '\x41' | dd of=loop bs=1 seek=58 conv=notrunc status=none
    profile ./loop
    assert_matches stderr "WARNING: $BREACH.*do not trust the split into functions.* such as $PWD/loop"
    assert_matches profile.out "^desc: Warning: $BREACH"
}

test_a_lost_stack_is_a_breach() {
    expect_breach
    compile lost_stack.s
    profile ./lost_stack
    assert_matches stderr "WARNING: $BREACH.*do not trust inclusive costs.* 2,000,004 instructions .* in hot"
    assert_matches profile.out "^desc: Warning: $BREACH"
}
