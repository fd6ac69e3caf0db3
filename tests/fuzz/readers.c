/* A libFuzzer target: any bytes go through every reader, and what they give through the analyses.
 */
#include "analysis/compare/diff.h"
#include "analysis/data/data.h"
#include "analysis/filter/query.h"
#include "analysis/heap/heap.h"
#include "analysis/merge/merge.h"
#include "analysis/tables/grouping.h"
#include "read/baseline.h"
#include "read/read.h"
#include "read/suite.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define MERGED_DETAIL                                                                              \
    (DETAIL_LINES | DETAIL_ADDRESSES | DETAIL_CONTEXTS | DETAIL_HEAP | DETAIL_JUMPS | DETAIL_DATA)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void merge_twice(const Profile *profile)
{
    Merge merge;
    Error error;
    merge_init(&merge, profile->detail);
    if (merge_add(&merge, profile, "a", EXACT_ONE / 3, &error) &&
        merge_add(&merge, profile, "b", EXACT_ONE, &error))
        merge_finish(&merge);
    merge_free(&merge);
}

static void analyse(const Summary *summary)
{
    Error error;
    HeapSummary heap;
    heap_summary_build(&heap, summary, &error);
    heap_summary_free(&heap);
    /* No binary that the input names is opened. */
    const Filter libraries = {.library = {.items = {"*"}, .count = 1}};
    DataTyping typing;
    DataSummary data;
    data_typing_init(&typing, summary->profile, &libraries);
    data_summary_build(&data, summary, &typing, &error);
    data_summary_free(&data);
    data_typing_free(&typing);
    Grouping grouping;
    grouping_build(&grouping, summary, GROUP_FILE, &error);
    grouping_free(&grouping);
    Diff diff;
    diff_build(&diff, (const Summary[]){*summary, *summary}, &(Renaming){0}, &error);
    diff_free(&diff);
}

static void try_profile(const char *path, const Filter *filter, unsigned detail, int copies)
{
    Profile profile;
    Summary summary = {0};
    Error error;
    profile_init(&profile, detail | filter_detail(filter));
    bool ok = true;
    for (int copy = 0; ok && copy < copies; copy++)
        ok = read_profile(&profile, path, &error);
    if (ok && (profile.detail & ~DETAIL_INLINES) == MERGED_DETAIL)
        merge_twice(&profile);
    if (ok && query_prepare(&profile, filter, &error)) {
        if (query_run(&summary, &profile, filter, &error))
            analyse(&summary);
    }
    summary_free(&summary);
    profile_free(&profile);
}

static void ignore_warning(const char *text)
{
    (void)text;
}

static void try_gate_files(const char *path)
{
    Error error;
    Baseline baseline = {0};
    read_baseline(&baseline, path, &error);
    baseline_free(&baseline);
    Suite suite;
    suite_init(&suite);
    read_suite(&suite, path, ignore_warning, &error);
    suite_free(&suite);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int file = memfd_create("profile", 0);
    if (file < 0 || write(file, data, size) != (ssize_t)size)
        abort();
    /* The size picks the settings, so that every input stays a file that the commands can read.
     * The numbers of choices share no factor, so every combination comes up. */
    static const Filter filters[] = {
        {0},
        {.inlines = true},
        {.thread = "1"},
        {.region = "*", .part = 1},
        {.focus = {.items = {"*[af]*"}, .count = 1}, .ignore = {.items = {"*e"}, .count = 1}},
        {.hide = {.items = {"*[fk]*"}, .count = 1}, .short_names = true},
        {.fold = {.items = {"*"}, .count = 1}},
    };
    static const unsigned details[] = {0, DETAIL_CONTEXTS, MERGED_DETAIL,
                                       MERGED_DETAIL | DETAIL_PARTS};
    char *path = memory_printf("/dev/fd/%d", file);
    try_profile(path, &filters[size % COUNT_OF(filters)], details[size % COUNT_OF(details)],
                size % 5 == 0 ? 2 : 1);
    try_gate_files(path);
    free(path);
    close(file);
    return 0;
}
