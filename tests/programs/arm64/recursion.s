// Recursion and tail calls with known counts. DEPTH and ROUNDS come from --defsym.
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
_start: ldr w0, =DEPTH
        bl down
        mov w0, #10
        bl even
        ldr w0, =ROUNDS
        bl ping
        bl get_pc
        mov x8, #93
        mov x0, #0
        svc #0

        function down           // 6 instructions a level, and 3 in the last
        subs w0, w0, #1
        b.eq 1f
        str x30, [sp, #-16]!
        bl down
        ldr x30, [sp], #16
1:      ret
        end down

        function even           // runs 6 times: 5 instructions, and 2 the last time
        cbz w0, 1f
        str x30, [sp, #-16]!
        bl odd
        ldr x30, [sp], #16
1:      ret
        end even
        function odd            // runs 5 times: 5 instructions
        sub w0, w0, #2
        stp x29, x30, [sp, #-16]!
        bl even
        ldp x29, x30, [sp], #16
        ret
        end odd

        function ping           // 2 instructions, and 3 the last time
        subs w0, w0, #1
        b.ne pong
        ret
        end ping
        function pong           // 2 instructions
        adr x16, ping
        br x16
        end pong

        function get_pc         // 2 + 3 * 1000 + 1: these calls never return
        mov x9, x30
        mov w1, #1000
1:      bl 2f
2:      subs w1, w1, #1
        b.ne 1b
        ret x9
        end get_pc
