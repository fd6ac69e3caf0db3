/* Prints results that are wrong if a translation lacks what the one before it has left unwritten:
 * the flags, the instruction pointer or a jump's target. Each case runs several times, because the
 * first time goes through the core. */
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <valgrind.h>

enum {
    PAGE = 4096,
    ROUNDS = 6
};

static unsigned char *guarded;
static volatile uintptr_t faulted_at, fix_up;
static sigjmp_buf escape;

static void on_fault(int number, siginfo_t *info, void *context)
{
    faulted_at = ((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
    if (fix_up != 0)
        ((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP] = (greg_t)fix_up;
    else if (info->si_addr != guarded)
        siglongjmp(escape, number);
    mprotect(guarded, PAGE, PROT_READ);
}

/* Of the two blocks after a comparison, one overwrites the flags and the other passes them on. */
static void read_flags_two_blocks_later(int round)
{
    int result = 0;
    __asm__("cmp $2, %1; je 1f; jmp 2f; 1: add $5, %0; jmp 3f; 2: setl %b0; 3:"
            : "+q"(result)
            : "r"(round % 4)
            : "cc");
    printf(" %d", result);
}

static void fault_between_a_comparison_and_its_branch(int round)
{
    int result = 0;
    mprotect(guarded, PAGE, PROT_NONE);
    __asm__ volatile(
        "cmp %0, %0; jmp 1f; 1: cmp $3, %1; mov (%2), %%al; jl 2f; add $1, %0; 2: add $2, %0"
        : "+r"(result)
        : "r"(round), "r"(guarded)
        : "rax", "cc", "memory");
    printf(" %d", result);
}

static void fault_in_the_first_instruction(void)
{
    uintptr_t expected = 0;
    mprotect(guarded, PAGE, PROT_NONE);
    __asm__ volatile("lea 1f(%%rip), %0; jmp 1f; 1: mov (%1), %%al; jmp 2f; 2:"
                     : "=&r"(expected)
                     : "r"(guarded)
                     : "rax", "memory");
    printf(" %td", (ptrdiff_t)(faulted_at - expected));
}

/* The block would overwrite the flags, but the handler goes on elsewhere. */
static void read_flags_after_a_fault(int round)
{
    int result = 0;
    mprotect(guarded, PAGE, PROT_NONE);
    __asm__ volatile("lea 2f(%%rip), %%rax; mov %%rax, %1;"
                     "cmp $3, %2; jmp 1f; 1: mov (%3), %%al; xor %0, %0; jmp 2f; 2: setl %b0"
                     : "+q"(result), "=m"(fix_up)
                     : "r"(round), "r"(guarded)
                     : "rax", "cc", "memory");
    fix_up = 0;
    printf(" %d", result);
}

/* VEX checks the alignment itself, so the host has no fault. What ran before must still count. */
static void misalign(void)
{
    if (sigsetjmp(escape, 1) == 0)
        __asm__ volatile("nop; nop; movaps 1(%0), %%xmm0" : : "r"(guarded) : "xmm0");
}

/* The target of a jump overwrites the flags at first, and then is replaced by one that reads them.
 */
static void replace_a_target(unsigned char *code, int round)
{
    /* cmp $4, %edi; jmp to the next page */
    static const unsigned char jump[] = {0x83, 0xff, 4, 0xe9, 0xf8, 0x0f, 0, 0};
    /* xor %eax, %eax; ret */
    static const unsigned char overwrites[] = {0x31, 0xc0, 0xc3};
    /* setl %al; ret */
    static const unsigned char reads[] = {0x0f, 0x9c, 0xc0, 0xc3};
    if (round == 0) {
        memcpy(code, jump, sizeof jump);
        memcpy(code + PAGE, overwrites, sizeof overwrites);
    } else if (round == 2) {
        memcpy(code + PAGE, reads, sizeof reads);
        VALGRIND_DISCARD_TRANSLATIONS(code + PAGE, PAGE);
    }
    printf(" %d", ((unsigned char (*)(int))(uintptr_t)code)(round));
}

static void call_through_a_pointer(unsigned char *code, int round)
{
    /* mov $N, %al; ret */
    const unsigned char constant[] = {0xb0, (unsigned char)(round / 3), 0xc3};
    if (round % 3 == 0) {
        memcpy(code, constant, sizeof constant);
        VALGRIND_DISCARD_TRANSLATIONS(code, sizeof constant);
    }
    printf(" %d", ((unsigned char (*)(void))(uintptr_t)code)());
}

/* 0 and 1 are what an empty place in the table of targets holds. */
static void call_nowhere(int round)
{
    void (*volatile nowhere)(void) = (void (*)(void))(uintptr_t)(round % 2);
    if (sigsetjmp(escape, 1) == 0)
        nowhere(); /* NOLINT(clang-analyzer-core.CallAndMessage) */
    printf(" %d", (int)faulted_at);
}

static unsigned char *map(size_t size)
{
    void *pages =
        mmap(NULL, size, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        abort();
    return pages;
}

int main(void)
{
    guarded = map(PAGE);
    unsigned char *jumping = map((size_t)2 * PAGE), *called = map(PAGE);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO}, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        read_flags_two_blocks_later(round);
        fault_between_a_comparison_and_its_branch(round);
        fault_in_the_first_instruction();
        read_flags_after_a_fault(round);
        misalign();
        replace_a_target(jumping, round);
        call_through_a_pointer(called, round);
        call_nowhere(round);
        putchar('\n');
    }
    return 0;
}
