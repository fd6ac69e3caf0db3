# Loops whose time follows from the published latencies of Zen 4. Each runs 10,000 times, and its
# comment has the cycles of one round and the event that has most of the stalls.
        .data
self:   .quad self
        .text

.macro LOOP name, body:vararg
        .text 0
        call \name
        .text 1
        .type \name, @function
\name:  mov $10000, %r15d
        lea self(%rip), %rbx
        mov $1, %ecx
1:
        .irp instruction, \body
        \instruction
        .endr
        dec %r15d
        jnz 1b
        ret
        .size \name, . - \name
.endm

        .globl _start
_start:
LOOP multiplies, "imul %rax, %rax", "imul %rax, %rax"                                    # 6 StallCore
LOOP side_by_side, "imul %rax, %rax", "imul %rdx, %rdx"                                  # 3 StallCore
LOOP one_multiplier, "imul %rax, %rax", "imul %rdx, %rdx", "imul %rsi, %rsi", "imul %rdi, %rdi" # 4 CoreUnits
LOOP free_moves, "imul %rax, %rax", "mov %rax, %rdx", "mov %edx, %esi", "mov %rsi, %rax" # 3 StallCore
LOOP swapped, "imul %rax, %rax", "imul %rax, %rax", "xchg %rax, %rdx"                    # 3 StallCore
LOOP zeroed, "add %r15, %rax", "imul %rax, %rax", "imul %rax, %rax", "add %rax, %rdx", "xor %eax, %eax" # 2 CoreUnits
LOOP across_a_call, "imul %rax, %rax", "call cube", "imul %rax, %rax"                    # 12 StallCore
LOOP through_the_stack, "imul %rax, %rax", "push %rax", "pop %rdx", "imul %rdx, %rdx", "mov %rdx, %rax" # 6 StallCore
LOOP through_a_byte, "mov %al, -8(%rsp)", "movzbl -8(%rsp), %eax", "add %ecx, %eax"      # 7 MemForward
LOOP through_flags, "imul %rax, %rax", "cmp %rax, %rcx", "mov %rcx, %rax", "cmovl %rbx, %rax" # 5 StallCore
LOOP chased, "mov (%rbx), %rbx", "mov (%rbx), %rbx"                                      # 8 StallCore
LOOP divided, "xor %edx, %edx", "div %rcx"                                               # 17 CoreDivide
LOOP floats, "mulsd %xmm1, %xmm0", "addsd %xmm1, %xmm0"                                  # 6 CoreFloat
LOOP vectors, "paddd %xmm1, %xmm2", "pshufd $27, %xmm2, %xmm2", "pmullw %xmm1, %xmm2"    # 5 StallCore
LOOP locked, "lock addq $0, (%rbx)"                                                      # 8 CoreAtomic
LOOP filled, "lea -512(%rsp), %rdi", "mov $256, %ecx", "xor %eax, %eax", "rep stosb"                 # 23 CoreMicrocode
LOOP scanned, "lea -512(%rsp), %rdi", "mov $100, %ecx", "mov $1, %eax", "repne scasb"      # 305 CoreMicrocode
LOOP calls_the_kernel, "mov $110, %eax", "syscall"                                       # 700 CoreSyscall
        .text 0
        mov $60, %eax
        xor %edi, %edi
        syscall

        .type cube, @function
cube:   imul %rax, %rax
        imul %rax, %rax
        ret
        .size cube, . - cube
