# Two rounds of two calls: 17 instructions.
        .data                   # Valgrind reads no symbols from a file without data
        .byte 0
        .text
        .globl _start
_start:
        mov $2, %ebx
round:  call leaf
        call leaf
second: dec %ebx
        jz 1f
again:  jmp round
1:      mov $60, %eax
        xor %edi, %edi
        syscall
        .type leaf, @function
leaf:   ret
        .size leaf, . - leaf
