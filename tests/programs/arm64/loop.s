// Each comment gives the number of times that its line runs. The sums are those of ../amd64/loop.s.
        .data                   // Valgrind reads no symbols from a file without data
        .byte 0
        .text
        .globl _start
_start:
        mov w19, #1000          // 1
1:      tst w19, #3             // 1000
        b.ne 2f                 // 1000
        bl leaf                 // 250
2:      sub w19, w19, #1        // 1000
        cbnz w19, 1b            // 1000
        mov w1, #77             // 1
3:      subs w1, w1, #1         // 77
        b.ne 3b                 // 77
        mov x1, #-4             // 1
5:      strb wzr, [sp, x1]      // 4
        add x1, x1, #1          // 4
        tbnz x1, #63, 5b        // 4
        mov x8, #93             // 1
        mov x0, #0              // 1
        svc #0                  // 1
        .type leaf, %function
leaf:   cmp w19, #500           // 250
        b.lo 4f                 // 250
        tst w19, #4             // 126
        b.eq 4f                 // 126
        nop                     // 63
4:      ret                     // 250
        .size leaf, . - leaf
