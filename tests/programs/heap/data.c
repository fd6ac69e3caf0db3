/* Accesses whose objects, offsets, causes and sharing are known. The argument chooses a case. */
#include "cgprof.h"

#include <callgrind.h>
#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind.h>

#define CASE __attribute__((noinline, noclone)) static void

enum {
    LINE = 64,
    PAGE = 4096,
    RECORDS = 2048, /* four times D1 */
    WRITES = 1000
};

typedef struct {
    long key, value, rest[6];
} Record;

static volatile long sink;
static volatile char table[16 * PAGE] __attribute__((aligned(PAGE)));

CASE walk(volatile Record *records)
{
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < RECORDS; i++)
            (void)records[i].value;
    }
}

CASE collide(void)
{
    for (int round = 0; round < 100; round++) {
        for (size_t i = 0; i < sizeof table; i += PAGE)
            (void)table[i];
    }
}

CASE patterns(void)
{
    Record *records = aligned_alloc(LINE, RECORDS * sizeof *records);
    CGPROF_REGION_BEGIN("walk");
    walk(records);
    CGPROF_REGION_END("walk");
    collide();
    free(records);
}

CASE small_blocks(void)
{
    int ends[2];
    sink = pipe(ends);
    for (int i = 0; i < 300; i++) {
        volatile long *block = malloc(72);
        block[0] = i;
        block[7] = block[0];
        ((volatile char *)block)[9 + i % 3] = 1;
#ifdef __aarch64__
        ((volatile int *)block)[4]++;
#else
        __asm__ volatile("incl 16(%0)" : : "r"(block) : "memory", "cc");
#endif
        sink = write(ends[1], (const char *)block + 32, 5);
        free((void *)block);
    }
}

CASE resize(void)
{
    char *block = malloc(100);
    memset(block, 1, 100);
    block = realloc(block, 100000);
    sink = *(volatile unsigned char *)block;
    free(block);
}

CASE take_from_pool(char *place)
{
    VALGRIND_MALLOCLIKE_BLOCK(place, 12, 0, 0);
    *(volatile int *)(place + 4) = 1;
}

CASE pool(void)
{
    char *supply = malloc(1200);
    for (size_t i = 0; i < 100; i++)
        take_from_pool(supply + 12 * i);
    free(supply);
}

static volatile long pair[8] __attribute__((aligned(LINE))),
    padded[16] __attribute__((aligned(LINE))), in_turn[8] __attribute__((aligned(LINE))),
    counter[8] __attribute__((aligned(LINE)));

static void *bump(void *place)
{
    for (int i = 0; i < WRITES; i++)
        *(volatile long *)place = i;
    return NULL;
}

CASE side_by_side(volatile long *mine, volatile long *theirs)
{
    pthread_t thread;
    pthread_create(&thread, NULL, bump, (void *)theirs);
    bump((void *)mine);
    pthread_join(thread, NULL);
}

CASE sharing(void)
{
    side_by_side(&pair[0], &pair[1]);
    side_by_side(&counter[2], &counter[2]);
    side_by_side(&padded[0], &padded[8]);
    for (int i = 0; i < 3; i++) {
        bump((void *)&in_turn[0]);
        side_by_side(&padded[0], &in_turn[1 + i]);
    }
}

static int channel[2];

static void *use_and_tell(void *block)
{
    bump(block);
    sink = write(channel[1], "", 1);
    return NULL;
}

/* The other thread is not joined until its block has been freed and allocated again. */
CASE reuse(void)
{
    pthread_t thread;
    char byte;
    sink = pipe(channel);
    long *first = malloc(200);
    pthread_create(&thread, NULL, use_and_tell, first + 12);
    if (read(channel[0], &byte, 1) != 1)
        abort();
    free(first);
    long *second = malloc(200);
    bump(second + 12);
    pthread_join(thread, NULL);
    free(second);
}

CASE reload(void)
{
    for (int i = 0; i < 3; i++) {
        void *library = dlopen("./library.so", RTLD_NOW);
        void (*note)(void);
        *(void **)&note = dlsym(library, "note");
        note();
        dlclose(library);
    }
}

static sigjmp_buf recovery;

static void recover(int signal)
{
    siglongjmp(recovery, signal);
}

CASE upheavals(void)
{
    patterns();
    CALLGRIND_DUMP_STATS;
    signal(SIGSEGV, recover);
    volatile char *page = mmap(NULL, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (sigsetjmp(recovery, 1) == 0) {
        sink = 1;
        *page = 1;
    }
    sharing();
    CALLGRIND_ZERO_STATS;
    sharing();
    if (fork() == 0) {
        small_blocks();
        _exit(0);
    }
    wait(NULL);
    pool();
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"patterns", patterns}, {"small_blocks", small_blocks}, {"resize", resize},
                 {"pool", pool},         {"sharing", sharing},           {"reuse", reuse},
                 {"reload", reload},     {"upheavals", upheavals}};
    for (size_t i = 0; argc == 2 && i < sizeof cases / sizeof *cases; i++) {
        if (strcmp(argv[1], cases[i].name) == 0) {
            cases[i].run();
            return 0;
        }
    }
    return 2;
}
