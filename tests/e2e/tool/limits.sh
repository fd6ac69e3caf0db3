# Programs that are at the edge of what Valgrind can run.
# shellcheck shell=bash

test_clang_with_several_files_and_dwarf_5_has_its_lines() {
    need clang
    mkdir source
    cp "$PROGRAMS"/{calls/linking.c,calls/plugin.c,work.h} source
    gcc -gdwarf-4 -O1 -c -DNAME=unused -DMILLIONS=1 -Dplugin_entry=unused_entry source/plugin.c -o old.o
    clang -gdwarf-5 -O1 -w -o linking old.o source/linking.c source/plugin.c
    profile ./linking
    refute_matches stderr 'unhandled|Serious'
    assert_equal "$PWD/source/linking.c" "$(realpath "$(function_field main .file)")"
    local file line count
    read -r file line count < <(function_field first_plugin '.lines | max_by(.self.Ir) | "\(.file) \(.line) \(.self.Ir)"')
    assert_equal "$PWD/source/work.h $(grep -n '^    COUNT_DOWN' source/work.h | cut -d: -f1) 4000000" \
        "$(realpath "$file") $line $count"
}

test_vectors_that_valgrind_lacks_are_explained() {
    compile too_new.s
    expect_status 132 valgrind_tool cgprof -q --cgprof-out-file=profile.out ./too_new
    assert_matches stderr "uses $(by_processor 'AVX-512.*-march=x86-64-v3' 'SVE.*-march=armv8.1-a')"
    assert_matches profile.out '^desc: Warning: .*(AVX-512|SVE)'
}

test_a_32_bit_program_is_explained() {
    echo '.globl _start; _start: nop' | as "$(by_processor --32 -mabi=ilp32)" -o old.o
    ld -m "$(by_processor elf_i386 aarch64linux32)" -o old old.o
    # The machine in its header is now 32-bit Arm, for which there is no assembler here.
    [[ $VALGRIND_ARCH != arm64 ]] || printf '\x28' | dd of=old bs=1 seek=18 conv=notrunc status=none
    expect_status 2 cgprof run ./old
    assert_matches stderr '32-bit program.*only 64-bit'
}
