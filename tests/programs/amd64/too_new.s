        .text
        .globl _start
_start: nop
        vpxorq %zmm0, %zmm0, %zmm0
        ud2

# Valgrind 3.19 reads no symbols from a file without a writable segment.
    .data
    .byte 0
