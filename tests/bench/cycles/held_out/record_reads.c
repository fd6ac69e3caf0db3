/* Reads the records of a cached file a page at a time, or one at a time. */
#define _GNU_SOURCE
#include "../pair.h"

#include <stdio.h>
#include <unistd.h>

const char planted_cause[] = "system-calls";

enum {
    RECORDS = 8192,
    PER_PAGE = 512
};
static int file;

static inline uint64_t sum_records(size_t per_read)
{
    uint64_t records[PER_PAGE], sum = 0;
    for (size_t first = 0; first < RECORDS; first += per_read) {
        if (pread(file, records, per_read * sizeof *records, (off_t)(first * sizeof *records)) < 0)
            fail("pread");
        for (size_t i = 0; i < per_read; i++)
            sum += records[i];
    }
    return sum;
}

void set_up(void)
{
    FILE *stream = tmpfile();
    if (stream == NULL)
        fail("tmpfile");
    for (uint64_t i = 0; i < RECORDS; i++)
        fwrite(&i, sizeof i, 1, stream);
    if (fflush(stream) != 0)
        fail("fflush");
    file = fileno(stream);
}

uint64_t fast(void)
{
    return sum_records(PER_PAGE);
}

uint64_t slow(void)
{
    return sum_records(1);
}
