# Dies of SIGSEGV in the middle of a block, after 203 instructions and one write.
        .text
        .globl _start
_start:
        mov $100, %ecx
1:      dec %ecx
        jnz 1b
        push %rax
        xor %eax, %eax
        mov %rcx, (%rax)
        nop
        nop
        jmp _start

# Valgrind 3.19 reads no symbols from a file without a writable segment.
    .data
    .byte 0
