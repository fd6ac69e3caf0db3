# Goes on with a stack of frames that were never called: hot's million rounds have no known caller.
    .text
    .globl _start
    .type _start, @function
_start:
    lea stack_top(%rip), %rax
    mov %rax, %rsp
    lea .Lin_hot(%rip), %rax
    push %rax
    jmp .Lin_resumed
    .size _start, . - _start

    .type resumed, @function
resumed:
    nop
.Lin_resumed:
    ret
    .size resumed, . - resumed

    .type hot, @function
hot:
    nop
.Lin_hot:
    mov $1000000, %ecx
1:  dec %ecx
    jnz 1b
    mov $60, %eax
    xor %edi, %edi
    syscall
    .size hot, . - hot

    .data
    .skip 8192
stack_top:
    .quad 0
