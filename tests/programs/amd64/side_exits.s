# Superblocks with side exits: an alignment check, a branch, and the test before each turn of `rep`.
# Only after the tool has seen it does VEX find that rcx is 0 there, and drop the copy. It runs 17
# instructions.
        .data
        .balign 16
area:   .skip 256
        .text
        .globl _start
_start:
        mov (%rsp), %rax        # argc
        mov %rax, %rsi
        add $area - 1, %rsi
        movaps (%rsi), %xmm0
        push %rsi
        dec %eax
        jnz _start
        lea 128(%rsi), %rdi
        mov $5, %eax
        xor %edx, %edx
        mov $8, %ecx
        cmp $5, %eax
        cmove %rdx, %rcx
        rep movsb
        mov $60, %eax
        xor %edi, %edi
        syscall
