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
    assert_equal "$PWD/source/work.h $(grep -n 'dec %0' source/work.h | cut -d: -f1) 4000000" \
        "$(realpath "$file") $line $count"
}

test_avx_512_is_explained() {
    compile too_new.s
    expect_status 132 valgrind_tool cgprof -q --cgprof-out-file=profile.out ./too_new
    assert_matches stderr 'uses AVX-512.*-march=x86-64-v3'
    assert_matches profile.out '^desc: Warning: .*AVX-512'
}

test_a_32_bit_program_is_explained() {
    echo '.globl _start; _start: ud2' | as --32 -o old.o
    ld -m elf_i386 -o old old.o
    expect_status 2 cgprof run ./old
    assert_matches stderr '32-bit program.*only 64-bit'
}
