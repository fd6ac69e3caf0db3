// Loops whose time follows from the published latencies of Neoverse N1. Each runs 10,000 times, and
// its comment has the cycles of one round and the event that has most of the stalls. An atomic
// operation is an estimate of 13 cycles, after which its loop needs one more.
        .arch armv8.1-a
        .data
self:   .quad self, 0
        .text

.macro LOOP name, body:vararg
        .text 0
        bl \name
        .text 1
        .type \name, %function
\name:  mov x20, x30
        mov x15, #10000
        ldr x19, =self
        ldr x1, [x19]
1:
        .irp instruction, \body
        \instruction
        .endr
        subs x15, x15, #1
        b.ne 1b
        ret x20
        .size \name, . - \name
.endm

        .globl _start
_start:
LOOP multiplies, "mul x0, x0, x0", "mul x0, x0, x0"                                  // 8 StallCore
LOOP one_multiplier, "mul x0, x0, x0", "mul x2, x2, x2", "mul x3, x3, x3"            // 9 CoreUnits
LOOP additions, "mul x0, x0, x0", "add x0, x0, x1", "eor x0, x0, x1, lsl #2", "sub w0, w0, #9" // 7 StallCore
LOOP across_a_call, "mul x0, x0, x0", "bl cube", "mul x0, x0, x0"                    // 16 StallCore
LOOP through_flags, "mul x0, x0, x0", "cmp x0, x1", "csel x0, x1, x19, lt"           // 6 StallCore
LOOP chased, "ldr x19, [x19]", "ldr x19, [x19]"                                      // 8 StallCore
LOOP chased_in_pairs, "ldp x19, x2, [x19]", "ldp x19, x3, [x19]"                     // 8 StallCore
LOOP through_a_byte, "strb w0, [x19, #8]", "ldrb w0, [x19, #8]", "add w0, w0, w1"    // 5 MemForward
LOOP divided, "udiv x0, x1, x0"                                                      // 20 CoreDivide
LOOP divided_words, "sdiv w0, w1, w0"                                                // 12 CoreDivide
LOOP floats, "fmul d0, d0, d1", "fadd d0, d0, d1"                                    // 5 CoreFloat
LOOP fused, "fmadd d0, d0, d1, d2", "fmadd d0, d0, d1, d2"                           // 8 CoreFloat
LOOP vectors, "add v2.4s, v2.4s, v1.4s", "mul v2.4s, v2.4s, v1.4s", "rev64 v2.4s, v2.4s" // 9 StallCore
LOOP atomic, "ldaddal xzr, x2, [x19]"                                                // 14 CoreAtomic
LOOP linked, "ldaxr x2, [x19]", "stlxr w3, x2, [x19]"                                // 14 CoreAtomic
LOOP calls_the_kernel, "mov x8, #173", "svc #0"                                      // 700 CoreSyscall
        .text 0
        mov x8, #93
        mov x0, #0
        svc #0

        .type cube, %function
cube:   mul x0, x0, x0
        mul x0, x0, x0
        ret
        .size cube, . - cube
