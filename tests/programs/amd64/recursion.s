# Recursion and tail calls with known counts. DEPTH and ROUNDS come from --defsym.
        .macro function name
        .type \name, @function
\name:
        .endm
        .macro end name
        .size \name, . - \name
        .endm
        .data
        .byte 0
        .text
        .globl _start
_start: mov $DEPTH, %edi
        call down
        mov $10, %edi
        call even
        mov $ROUNDS, %edi
        call ping
        call get_pc
        mov $60, %eax
        xor %edi, %edi
        syscall

        function down           # 4 instructions a level, and 3 in the last
        dec %edi
        jz 1f
        call down
1:      ret
        end down

        function even           # runs 6 times: 4 instructions, and 3 the last time
        test %edi, %edi
        jz 1f
        call odd
1:      ret
        end even
        function odd            # runs 5 times: 3 instructions
        sub $2, %edi
        call even
        ret
        end odd

        function ping           # 2 instructions, and 3 the last time
        dec %edi
        jnz pong
        ret
        end ping
        function pong           # 2 instructions
        lea ping(%rip), %rax
        jmp *%rax
        end pong

        function get_pc         # 1 + 4 * 1000 + 1: these calls never return
        mov $1000, %ecx
1:      call 2f
2:      pop %rax
        dec %ecx
        jnz 1b
        ret
        end get_pc
