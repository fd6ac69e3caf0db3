// Calls that leave the stack pointer alone, and calls that go through the linker's veneers.
// Each function's comment has its calls, its own instructions and its inclusive ones.
        .macro function name
        .type \name, %function
\name:
        .endm
        .macro end name
        .size \name, . - \name
        .endm
        .data
        .byte 0
        .text
        .globl _start
        function _start
        mov w19, #10
1:      bl outer
        bl signed
        bl far
        subs w19, w19, #1
        b.ne 1b
        mov x8, #93
        mov x0, #0
        svc #0
        end _start

        function outer          // 10 50 200
        mov x9, x30
        bl middle
        bl middle
        mov x30, x9
        b leaf
        end outer

        function middle         // 20 60 120
        mov x10, x30
        bl leaf
        ret x10
        end middle

        function leaf           // 40 120 120
        nop
        nop
        ret
        end leaf

        function signed         // 10 70 70
        bti c
        paciasp
        stp x29, x30, [sp, #-16]!
        b 1f                    // no call, whatever VEX says
1:      ldp x29, x30, [sp], #16
        autiasp
        ret
        end signed

        .section .far, "ax"     // the test puts this out of a call's reach
        function far
        nop
        b leaf
        end far
