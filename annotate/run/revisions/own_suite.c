#include "run/revisions/own_suite.h"

#include "base/files.h"
#include "read/suite.h"

#include <stdlib.h>
#include <string.h>

static void ignore_warning(const char *text)
{
    (void)text;
}

Suite own_suite_read(const Suite *suite)
{
    Suite own;
    suite_init(&own);
    char *path = memory_printf("%s/%s", suite->folder, suite->file != NULL ? suite->file : "");
    if (suite->file != NULL && !read_suite(&own, path, ignore_warning, &(Error){0})) {
        suite_free(&own);
        suite_init(&own);
    }
    free(path);
    return own;
}

static bool same_command(const Benchmark *a, const Benchmark *b)
{
    bool same = a->command.count == b->command.count;
    for (size_t i = 0; same && i < a->command.count; i++)
        same = strcmp(a->command.items[i], b->command.items[i]) == 0;
    return same;
}

/* An old program can ignore the argument that selects a new benchmark, and end well at once. */
bool own_suite_lacks(const Suite *own, const Benchmark *benchmark)
{
    for (size_t i = 0; i < own->benchmarks.count; i++)
        if (strcmp(own->benchmarks.items[i].name, benchmark->name) == 0 ||
            same_command(&own->benchmarks.items[i], benchmark))
            return false;
    return own->benchmarks.count > 0;
}

bool own_suite_excuses(const Suite *own, const Suite *suite, const Benchmark *benchmark)
{
    bool is_listed = own->benchmarks.count == 0;
    for (size_t i = 0; i < own->benchmarks.count; i++)
        is_listed |= strcmp(own->benchmarks.items[i].name, benchmark->origin) == 0;
    const char *program = benchmark->command.items[0];
    if (own->benchmarks.count > 0 || strchr(program, '/') == NULL)
        return !is_listed;
    return !files_exist(*program == '/' ? "" : suite->folder, program);
}
