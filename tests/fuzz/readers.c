/* A libFuzzer target: any bytes go through read_profile and summary_build. */
#include "analysis/inlines.h"
#include "analysis/summary.h"
#include "read/read.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void summarise(const char *path, const Filter *filter, unsigned detail, int copies)
{
    Profile profile;
    Summary summary = {0};
    Error error;
    profile_init(&profile, detail | filter_detail(filter));
    bool ok = true;
    for (int copy = 0; ok && copy < copies; copy++)
        ok = read_profile(&profile, path, &error);
    if (ok && (!filter->inlines || inlines_expand(&profile)))
        summary_build(&summary, &profile, filter, &error);
    summary_free(&summary);
    profile_free(&profile);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int file = memfd_create("profile", 0);
    if (file < 0 || write(file, data, size) != (ssize_t)size)
        abort();
    /* The size picks the settings, so that every input stays a file that the commands can read. */
    const Filter filters[] = {{0}, {.inlines = true}, {.thread = "1"}, {.region = "*", .part = 1}};
    const unsigned details[] = {0, DETAIL_CONTEXTS,
                                DETAIL_LINES | DETAIL_ADDRESSES | DETAIL_PARTS | DETAIL_CONTEXTS};
    char *path = memory_printf("/dev/fd/%d", file);
    summarise(path, &filters[size % COUNT_OF(filters)], details[size % COUNT_OF(details)],
              size % 5 == 0 ? 2 : 1);
    free(path);
    close(file);
    return 0;
}
