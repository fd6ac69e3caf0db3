# Dies of SIGFPE in the middle of a block, after 5 instructions.
        .text
        .globl _start
_start:
        mov (%rsp), %ecx        # argc
        dec %ecx
        mov $7, %eax
        xor %edx, %edx
        nop
.ifdef QUOTIENT_ONLY
        div %rcx
        xor %edx, %edx
.else
        div %ecx
.endif
        nop
        push %rcx
        mov %eax, %edi
        mov $60, %eax
        syscall

# Valgrind 3.19 reads no symbols from a file without a writable segment.
    .data
    .byte 0
