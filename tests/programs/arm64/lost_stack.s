// Goes on with a stack of frames that were never called: hot's million rounds have no known caller.
        .text
        .globl _start
        .type _start, %function
_start:
        ldr x0, =stack_top
        mov sp, x0
        adr x30, .Lin_hot
        str x30, [sp, #-16]!
        b .Lin_resumed
        .size _start, . - _start

        .type resumed, %function
resumed:
        nop
.Lin_resumed:
        ldr x30, [sp], #16
        ret
        .size resumed, . - resumed

        .type hot, %function
hot:
        nop
.Lin_hot:
        ldr w1, =1000000
1:      subs w1, w1, #1
        b.ne 1b
        mov x8, #93
        mov x0, #0
        svc #0
        .size hot, . - hot

        .data
        .balign 16
        .skip 8192
stack_top:
        .quad 0
