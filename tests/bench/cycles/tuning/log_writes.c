/* Writes log records through a buffer, or each by itself. */
#define _GNU_SOURCE
#include "../pair.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

const char planted_cause[] = "system-calls";

enum {
    RECORDS = 16384,
    BYTES = 32,
    BUFFERED = 128
};
static const char record[BYTES] = "12:00:00 request served in 3 ms";
static int log_file;

void set_up(void)
{
    log_file = open("/dev/null", O_WRONLY);
    if (log_file < 0)
        fail("/dev/null");
}

uint64_t fast(void)
{
    char buffer[BUFFERED][BYTES];
    uint64_t written = 0;
    for (size_t i = 0; i < RECORDS; i++) {
        memcpy(buffer[i % BUFFERED], record, BYTES);
        if (i % BUFFERED == BUFFERED - 1)
            written += write(log_file, buffer, sizeof buffer);
    }
    return written;
}

uint64_t slow(void)
{
    uint64_t written = 0;
    for (size_t i = 0; i < RECORDS; i++)
        written += write(log_file, record, BYTES);
    return written;
}
