/* Prints results that are wrong if the tool's machine code disturbs the program's. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>

#include <valgrind.h>

enum {
    PAGE = 4096,
    VALUES = 1 << 16,
    RESULT_OFFSET = 4
};

typedef int Generated(void (*callback)(void));

/* push %rax; call *%rdi; mov $1, %eax; pop %rcx; ret */
static const unsigned char caller[] = {0x50, 0xff, 0xd7, 0xb8, 1, 0, 0, 0, 0x59, 0xc3};
static unsigned char *page;

static void do_nothing(void) {}

static void rewrite_the_caller(void)
{
    page[RESULT_OFFSET]++;
    /* In this order, the call's old translation stays linked to the old code after it. */
    VALGRIND_DISCARD_TRANSLATIONS(page, 1);
    VALGRIND_DISCARD_TRANSLATIONS(page, PAGE);
}

/* A return goes to the code that is there now, also at an address that needs 64 bits. */
static void return_into_new_code(uintptr_t address)
{
    page = mmap((void *)address, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    if (page == MAP_FAILED)
        abort();
    memcpy(page, caller, sizeof caller);
    Generated *generated = (Generated *)(uintptr_t)page;
    for (int round = 0; round < 9; round++)
        printf("%d ", generated(round % 3 == 2 ? rewrite_the_caller : do_nothing));
    putchar('\n');
}

/* VEX unrolls so short a loop, and then keeps the sums in the host's registers across each miss. */
static void keep_vectors(void)
{
    static _Alignas(64) double values[VALUES];
    for (int i = 0; i < VALUES; i++)
        values[i] = i;
    double sums[8] = {0};
    const double *next = values;
    __asm__("1: addpd (%8), %0; addpd %0, %1; addpd %1, %2; addpd %2, %3;"
            "addpd %3, %4; addpd %4, %5; addpd %5, %6; addpd %6, %7; add $64, %8; cmp %9, %8; jb 1b"
            : "+x"(sums[0]), "+x"(sums[1]), "+x"(sums[2]), "+x"(sums[3]), "+x"(sums[4]),
              "+x"(sums[5]), "+x"(sums[6]), "+x"(sums[7]), "+r"(next)
            : "r"(values + VALUES)
            : "cc", "memory");
    printf("%a\n", sums[7]);
}

/* Sets the flags in one block, after others have left their operands, and reads them in the next.
 */
#define PRINT_FLAGS_AFTER(instruction)                                                             \
    do {                                                                                           \
        uint64_t value = 0x80, flags;                                                              \
        __asm__("stc; adc $7, %0; jmp 1f; 1: " instruction "; jmp 2f;"                             \
                "2: lea -128(%%rsp), %%rsp; pushf; pop %1; lea 128(%%rsp), %%rsp"                  \
                : "+r"(value), "=r"(flags)                                                         \
                :                                                                                  \
                : "cc");                                                                           \
        printf("%x ", (unsigned)(flags & 0x8c5));                                                  \
    } while (0)

static void keep_flags(void)
{
    PRINT_FLAGS_AFTER("add $0, %0");
    PRINT_FLAGS_AFTER("cmp $0, %b0");
    PRINT_FLAGS_AFTER("cmp $0x89, %0");
    PRINT_FLAGS_AFTER("test %b0, %b0");
    PRINT_FLAGS_AFTER("xor %k0, %k0; inc %0");
    PRINT_FLAGS_AFTER("xor %k0, %k0; adc $-1, %b0");
    PRINT_FLAGS_AFTER("xor %k0, %k0; sbb $0, %0");
    putchar('\n');
}

static _Alignas(64) char area[PAGE];

/* Only after instrumenting can VEX see that the copy is empty. */
static void copy_nothing(void)
{
    char *to = area, *from = area;
    __asm__ volatile("jmp 1f; 1: mov $5, %%eax; xor %%edx, %%edx; mov $8, %%ecx;"
                     "cmp $5, %%eax; cmove %%rdx, %%rcx; rep movsb"
                     : "+D"(to), "+S"(from)
                     :
                     : "rax", "rcx", "rdx", "cc", "memory");
    printf("copied %td\n", to - area);
}

static void overflow_one_translation(void)
{
    __asm__ volatile("jmp 1f; 1: .rept 6; xsave (%0); xrstor (%0); .endr; jmp 2f; 2:"
                     :
                     : "D"(area), "a"(7), "d"(0)
                     : "memory");
}

static volatile sig_atomic_t has_rung;

static void ring(int number)
{
    has_rung = number;
}

static void loop_by_returning_until_a_signal(void)
{
    signal(SIGALRM, ring);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 50000}, NULL);
    __asm__ volatile("sub $128, %%rsp; call 2f; 1: cmpl $0, (%0); jne 3f;"
                     "lea 1b(%%rip), %%rax; push %%rax; 2: ret; 3: add $128, %%rsp"
                     :
                     : "b"(&has_rung)
                     : "rax", "cc", "memory");
}

/* With an argument, it also does what cannot be compared with cachegrind. */
int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1) {
        overflow_one_translation();
        loop_by_returning_until_a_signal();
    }
    copy_nothing();
    return_into_new_code((uintptr_t)1 << 29);
    return_into_new_code((uintptr_t)3 << 30);
    return_into_new_code((uintptr_t)1 << 33);
    keep_vectors();
    keep_flags();
    return 0;
}
