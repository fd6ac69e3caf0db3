// Clears 4 KiB with dc zva. Valgrind 3.19 says that there is no such instruction, and then this
// exits with 77.
        .bss
        .balign 4096
area:   .skip 4096
        .data
        .byte 0
        .text
        .globl _start
_start:
        mov x0, #77
        mrs x2, dczid_el0
        tbnz x2, #4, 2f
        mov x3, #4
        lsl x3, x3, x2
        adrp x1, area
        add x4, x1, #4096
1:      dc zva, x1
        add x1, x1, x3
        cmp x1, x4
        b.lo 1b
        mov x0, #0
2:      mov x8, #93
        svc #0
