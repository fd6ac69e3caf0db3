# Each comment gives the number of times that its line runs.
        .data                   # Valgrind reads no symbols from a file without data
        .byte 0
        .text
        .globl _start
_start:
        mov $1000, %ebx         # 1
1:      test $3, %bl            # 1000
        jnz 2f                  # 1000
        call leaf               # 250
2:      dec %ebx                # 1000
        jnz 1b                  # 1000
        mov $77, %ecx           # 1
3:      dec %ecx                # 77
        jnz 3b                  # 77
        lea -100(%rsp), %rdi    # 1
        mov $10, %ecx           # 1
        rep stosb               # 11
        mov $60, %eax           # 1
        xor %edi, %edi          # 1
        syscall                 # 1
        .type leaf, @function
leaf:   cmp $500, %ebx          # 250
        jb 4f                   # 250
        test $4, %bl            # 126
        jz 4f                   # 126
        nop                     # 63
4:      ret                     # 250
        .size leaf, . - leaf
