# Every kind of access. Each comment gives its line's Dr, Dw, D1mr and D1mw.
        .bss
        .balign 4096
area:   .skip 8192
        .data
        .balign 64
mask:   .long -1, 0, -1, 0, 0, 0, 0, -1
        .text
        .globl _start
_start:
        lea area(%rip), %rsi    # 0 0 0 0
        mov (%rsi), %r8         # 1 0 1 0
        mov 56(%rsi), %r9       # 1 0 0 0
        mov 60(%rsi), %r10      # 1 0 1 0  straddles into a new line
        mov 64(%rsi), %r11      # 1 0 0 0
        mov %rsi, 252(%rsi)     # 0 1 0 1  two new lines are one miss
        mov 256(%rsi), %r12     # 1 0 0 0
        addq $1, 512(%rsi)      # 0 1 0 1  read-modify-write
        xor %eax, %eax          # 0 0 0 0
        lock cmpxchg %rsi, 576(%rsi)    # 0 1 0 1
        lock cmpxchg16b 640(%rsi)       # 0 1 0 1
        fldt 704(%rsi)          # 1 0 1 0  a dirty helper
        fstpt 768(%rsi)         # 0 1 0 1
        jmp 1f                  # 0 0 0 0  VEX cannot have x87 and guarded code in one block
1:      movaps 832(%rsi), %xmm3 # 1 0 1 0  has an alignment check
        vmovdqu mask(%rip), %ymm1       # 1 0 1 0
        vmaskmovps 1024(%rsi), %ymm1, %ymm2     # 3 0 1 0  guarded: three lanes are on
        vmaskmovps %ymm2, %ymm1, 2048(%rsi)     # 0 3 0 1
        lea 4096(%rsi), %rdi    # 0 0 0 0
        mov $16, %ecx           # 0 0 0 0
        rep movsq               # 16 16 0 2
        lea 16(%rsi), %rdi      # 0 0 0 0
        sub $8, %rdi            # 0 0 0 0
        add $8, %rsi            # 0 0 0 0
        movsq                   # 1 1 1 0  two operands, though they meet
        mov $60, %eax           # 0 0 0 0
        xor %edi, %edi          # 0 0 0 0
        syscall                 # 0 0 0 0
