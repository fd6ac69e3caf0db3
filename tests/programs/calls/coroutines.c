/* Two coroutines take turns with a scheduler. The argument picks the way of switching. */
#include "work.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum {
    STACK_SIZE = 1 << 16,
    SCHEDULER = 2
};

static const char *way;
static int current = SCHEDULER;
static ucontext_t contexts[3];
static void *stack_pointers[3];
static jmp_buf buffers[3];
static char *stacks[2];

void switch_stack(void **save, void *load);
void call_on_stack(void (*function)(void), void *top);
#ifdef __aarch64__
#define SAVED_REGISTERS 10
__asm__(".text; .type switch_stack, %function; switch_stack: stp x19, x20, [sp, #-96]!;"
        "stp x21, x22, [sp, #16]; stp x23, x24, [sp, #32]; stp x25, x26, [sp, #48];"
        "stp x27, x28, [sp, #64]; stp x30, x29, [sp, #80];"
        "mov x2, sp; str x2, [x0]; mov sp, x1;"
        "ldp x21, x22, [sp, #16]; ldp x23, x24, [sp, #32]; ldp x25, x26, [sp, #48];"
        "ldp x27, x28, [sp, #64]; ldp x30, x29, [sp, #80]; ldp x19, x20, [sp], #96; ret;"
        ".size switch_stack, . - switch_stack;"
        ".type call_on_stack, %function; call_on_stack: mov sp, x1; blr x0; udf #0;"
        ".size call_on_stack, . - call_on_stack");
#else
#define SAVED_REGISTERS 6
__asm__(".text; .type switch_stack, @function; switch_stack:"
        "push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15;"
        "mov %rsp, (%rdi); mov %rsi, %rsp;"
        "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx; ret;"
        ".size switch_stack, . - switch_stack;"
        ".type call_on_stack, @function; call_on_stack: mov %rsi, %rsp; call *%rdi; ud2;"
        ".size call_on_stack, . - call_on_stack");
#endif

FUNCTION static void body(void);

FUNCTION static void switch_to(int next)
{
    static int started[3] = {[SCHEDULER] = 1};
    const int previous = current;
    current = next;
    if (strcmp(way, "ucontext") == 0) {
        swapcontext(&contexts[previous], &contexts[next]);
    } else if (strcmp(way, "ret") == 0) {
        switch_stack(&stack_pointers[previous], stack_pointers[next]);
    } else if (_setjmp(buffers[previous]) == 0) {
        if (started[next]++)
            _longjmp(buffers[next], 1);
        call_on_stack(body, stacks[next] + STACK_SIZE);
    }
    __asm__ volatile("");
}

FUNCTION static void step(void)
{
    work(1);
    switch_to(SCHEDULER);
    work(2);
}

FUNCTION static void body(void)
{
    for (;;)
        step();
}

FUNCTION static void schedule(void)
{
    for (int turn = 0; turn < 6; turn++) {
        switch_to(turn % 2);
        work(5);
    }
}

int main(int argc, char **argv)
{
    _Alignas(16) char inside_main[STACK_SIZE];
    way = argv[argc - 1];
    stacks[0] = inside_main;
    stacks[1] = malloc(STACK_SIZE);
    for (int i = 0; i < 2; i++) {
        getcontext(&contexts[i]);
        contexts[i].uc_stack = (stack_t){.ss_sp = stacks[i], .ss_size = STACK_SIZE};
        if (strcmp(way, "ucontext") == 0)
            makecontext(&contexts[i], body, 0);
        void **entry = (void **)(stacks[i] + STACK_SIZE) - 2;
        if (strcmp(way, "ret") == 0)
            *entry = (void *)body;
        stack_pointers[i] = entry - SAVED_REGISTERS;
    }
    schedule();
    stacks[0] = NULL;
    return 0;
}
