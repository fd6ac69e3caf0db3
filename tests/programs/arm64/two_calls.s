// Two rounds of two calls: 17 instructions.
        .data                   // Valgrind reads no symbols from a file without data
        .byte 0
        .text
        .globl _start
_start:
        mov w19, #2
round:  bl leaf
        bl leaf
second: subs w19, w19, #1
        b.eq 1f
again:  b round
1:      mov x8, #93
        mov x0, #0
        svc #0
        .type leaf, %function
leaf:   ret
        .size leaf, . - leaf
