// Dies of SIGSEGV in the middle of a block, after 203 instructions and one write.
        .text
        .globl _start
_start:
        mov w1, #100
1:      subs w1, w1, #1
        b.ne 1b
        str x0, [sp, #-16]!
        mov x0, #0
        str x1, [x0]
        nop
        nop
        b _start

// Valgrind 3.19 reads no symbols from a file without a writable segment.
        .data
        .byte 0
