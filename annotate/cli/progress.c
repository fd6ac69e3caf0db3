/* One short line on the terminal, redrawn in place and wiped when the file has been read. */
#include "cli/progress.h"

#include "read/read.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    QUIET_MILLISECONDS = 500,
    REDRAW_MILLISECONDS = 100,
    MEGABYTE = 1000000
};

static int64_t milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void show(uint64_t taken, uint64_t size, bool finished)
{
    static int64_t next_draw; /* 0 between files */
    static int width;
    if (finished) {
        if (width > 0)
            fprintf(stderr, "\r%*s\r", width, "");
        next_draw = width = 0;
        fflush(stderr);
        return;
    }
    const int64_t now = milliseconds_now();
    if (next_draw == 0)
        next_draw = now + QUIET_MILLISECONDS;
    if (now < next_draw)
        return;
    next_draw = now + REDRAW_MILLISECONDS;
    width = fprintf(stderr, "\rReading the profile: %" PRIu64 " MB", taken / MEGABYTE);
    if (size > 0 && size >= taken)
        width += fprintf(stderr, " (%" PRIu64 "%%)", 100 * taken / size);
    fflush(stderr); /* it is buffered by lines */
}

void progress_enable(void)
{
    if (tcgetpgrp(STDERR_FILENO) == getpgrp())
        read_on_progress(show);
}
