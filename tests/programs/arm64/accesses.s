// Every kind of access. Each comment gives its line's Dr, Dw, D1mr and D1mw. As in cachegrind, an
// instruction has one for each register that it moves.
        .arch armv8.1-a
        .bss
        .balign 4096
area:   .skip 8192
        .data
        .byte 0
        .text
        .globl _start
_start:
        adrp x1, area           // 0 0 0 0
        ldr x2, [x1]            // 1 0 1 0
        ldr x3, [x1, #56]       // 1 0 0 0
        ldur x4, [x1, #60]      // 1 0 1 0  straddles into a new line
        ldr x5, [x1, #64]       // 1 0 0 0
        stur x1, [x1, #252]     // 0 1 0 1  two new lines are one miss
        ldr x6, [x1, #256]      // 1 0 0 0
        ldp x9, x10, [x1, #376] // 2 0 2 0  a pair in two lines
        stp q0, q1, [x1, #512]  // 0 2 0 1
        add x1, x1, #1024       // 0 0 0 0
        ldaxr x11, [x1]         // 1 0 1 0
        stlxr w12, x1, [x1]     // 0 1 0 0
        cbnz w12, _start        // 0 0 0 0  never fails here
        ldxr x11, [x1]          // 1 0 0 0
        clrex                   // 0 0 0 0
        stxr w12, x1, [x1]      // 0 1 0 0
        cbnz w12, 1f            // 0 0 0 0  always fails after clrex
        udf #0
1:      add x1, x1, #64         // 0 0 0 0
        ldxp x13, x14, [x1]     // 1 0 1 0  an exclusive pair is one access
        stxp w12, x1, x1, [x1]  // 0 1 0 0
        cbnz w12, _start        // 0 0 0 0
        add x1, x1, #64         // 0 0 0 0
        casal x15, x1, [x1]     // 0 1 0 1  read-modify-write
        add x1, x1, #64         // 0 0 0 0
        ldaddal x1, x16, [x1]   // 1 1 1 0  VEX reads, and then swaps
        add x1, x1, #64         // 0 0 0 0
        ld4 {v4.4s-v7.4s}, [x1] // 4 0 1 0
        prfm pldl1keep, [x1, #1024] // 0 0 0 0
        mov x8, #93             // 0 0 0 0
        mov x0, #0              // 0 0 0 0
        svc #0                  // 0 0 0 0
