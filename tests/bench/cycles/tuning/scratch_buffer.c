/* Fills a scratch buffer for each request: the same one, or a newly mapped one. */
#define _GNU_SOURCE
#include "../pair.h"

#include <sys/mman.h>

const char planted_cause[] = "page-faults";

enum {
    BYTES = 512 << 10,
    REQUESTS = 16
};
static U64x4 *reused;

SEPARATE static uint64_t serve(U64x4 *buffer, uint64_t request)
{
    for (size_t i = 0; i < BYTES / sizeof *buffer; i++)
        buffer[i] = (U64x4){0, 1, 2, 3} + request;
    return buffer[request][1];
}

void set_up(void)
{
    reused = allocate(BYTES);
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < REQUESTS; i++)
        sum += serve(reused, i);
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < REQUESTS; i++) {
        U64x4 *buffer =
            mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (buffer == MAP_FAILED)
            fail("mmap");
        sum += serve(buffer, i);
        munmap(buffer, BYTES);
    }
    return sum;
}
