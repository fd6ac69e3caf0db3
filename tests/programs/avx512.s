        .text
        .globl _start
_start: nop
        vpxorq %zmm0, %zmm0, %zmm0
        ud2
