/* Gives every record of the format without a C library. tests/fixtures/format-N.out are of it.
 */
#include <cgprof.h>

/* Valgrind reads no symbols from a program without initialised data. */
static volatile int sink = 1;

static __attribute__((noinline)) void leaf(void)
{
    sink++;
}

static inline __attribute__((always_inline)) void inner(void)
{
    sink++;
    leaf();
}

static inline __attribute__((always_inline)) void outer(void)
{
    sink++;
    inner();
}

static __attribute__((noinline)) void work(void)
{
    CGPROF_REGION_BEGIN("load");
    outer();
    CGPROF_REGION_BEGIN("parse it");
    leaf();
    CGPROF_REGION_END("parse it");
    CGPROF_REGION_END("load");
}

/* The tool knows an allocator by its name. */
__attribute__((noipa)) void *malloc(unsigned long size);
__attribute__((noipa)) void free(void *block);

void *malloc(unsigned long size)
{
    static char arena[256];
    return arena + size;
}

void free(void *block)
{
    sink = block != 0;
}

void start(void) __asm__("_start");
void start(void)
{
    work();
    free(malloc(24));
    sink = malloc(100) != 0;
#ifdef __aarch64__
    __asm__ volatile("mov x8, #93; mov x0, #0; svc #0");
#else
    __asm__ volatile("syscall" : : "a"(60), "D"(0));
#endif
}
