/* Signal handlers: nested, on a stack inside main's frame, left by siglongjmp, and mending faults.
 */
#include "work.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>

enum {
    PAGE = 1 /* the kernel rounds it up */
};

static sigjmp_buf landing;
static char *page;
static long increments;

FUNCTION static void inner_handler(int number)
{
    (void)number;
    work(1);
}

FUNCTION static void outer_handler(int number)
{
    (void)number;
    work(2);
    raise(SIGUSR2);
}

FUNCTION static void escaping_handler(int number)
{
    (void)number;
    work(3);
    siglongjmp(landing, 1);
}

FUNCTION static void mending_handler(int number)
{
    (void)number;
    work(1);
    mprotect(page, PAGE, PROT_READ | PROT_WRITE);
}

FUNCTION static void interrupted(void)
{
    raise(SIGUSR1);
    work(1);
}

FUNCTION static void abandoned(void)
{
    raise(SIGALRM);
    work(50);
}

FUNCTION static void escape(void)
{
    if (sigsetjmp(landing, 1) == 0)
        abandoned();
    work(1);
}

/* Six instructions, of which the fourth faults once. */
void faulting(char *address, long *counter);
#ifdef __aarch64__
__asm__(".text; .type faulting, %function; faulting: ldr x2, [x1]; add x2, x2, #2; str x2, [x1];"
        "strb wzr, [x0]; nop; ret; .size faulting, . - faulting");
#else
__asm__(".text; .type faulting, @function; faulting: incq (%rsi); nop; nop; movb $1, (%rdi);"
        "incq (%rsi); ret; .size faulting, . - faulting");
#endif

static void handle(int number, void (*handler)(int), int flags)
{
    const struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigaction(number, &action, NULL);
}

int main(int argc, char **argv)
{
    (void)argv;
    char alternate[1 << 16];
    const int flags = argc > 1 ? SA_ONSTACK : 0;
    sigaltstack(&(stack_t){.ss_sp = alternate, .ss_size = sizeof alternate}, NULL);
    handle(SIGUSR1, outer_handler, flags);
    handle(SIGUSR2, inner_handler, flags);
    handle(SIGALRM, escaping_handler, flags);
    handle(SIGSEGV, mending_handler, flags);
    page = mmap(NULL, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < 3; i++) {
        interrupted();
        escape();
        mprotect(page, PAGE, PROT_NONE);
        faulting(page, &increments);
    }
    inner_handler(0);
    printf("%ld\n", increments);
    return 0;
}
