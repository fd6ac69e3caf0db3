/* Chooses a start for each function. Functions may share one: lcov lists each with its own count,
 * and takes the group to have run if one of them did. A row is an index in the file's lines. */
#include "analysis/binary/coverage_lcov.h"

#include <stdlib.h>
#include <string.h>

#define NO_ROW SIZE_MAX

typedef struct {
    size_t next_run;   /* the first row from this one on whose line ran, or NO_ROW */
    size_t host;       /* the nearest start of a function that ran, above if possible, or NO_ROW */
    bool starts_run;   /* a function that ran starts here */
    bool ends_earlier; /* one that is no lambda, since lcov lets a function last across those */
} Row;

typedef struct {
    const CoveredLines *lines;
    Row *rows;
    size_t last_run; /* or NO_ROW */
} Layout;

/* The first row at or after the line, or else the last. */
static size_t row_from(const CoveredLines *lines, uint32_t line)
{
    size_t low = 0, high = lines->count - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (lines->items[middle].place.line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_run(const CoveredFunction *function)
{
    return function->calls > 0 || function->tallies.functions.reached > 0 || function->ran_inlined;
}

static size_t start_of_run(const Layout *layout, const CoveredFunction *function)
{
    const size_t row = layout->rows[row_from(layout->lines, function->place.line)].next_run;
    return row != NO_ROW ? row : layout->last_run;
}

/* It keeps its place unless lcov would count a line that ran as one of its own. */
static size_t start_of_idle(const Layout *layout, const CoveredFunction *function)
{
    const size_t own = row_from(layout->lines, function->place.line);
    const Row *row = &layout->rows[own];
    if (row->next_run == NO_ROW || layout->rows[row->next_run].ends_earlier)
        return own;
    if (row->host != NO_ROW)
        return row->host;
    return layout->last_run + 1 < layout->lines->count ? layout->last_run + 1 : NO_ROW;
}

static Layout lay_out(const CoveredFile *file)
{
    const size_t count = file->lines.count;
    Layout layout = {&file->lines, memory_zeroed(count, sizeof(Row)), NO_ROW};
    for (size_t row = count, next = NO_ROW; row-- > 0;) {
        if (file->lines.items[row].count > 0)
            next = row;
        if (layout.last_run == NO_ROW)
            layout.last_run = next;
        layout.rows[row].next_run = next;
    }
    size_t host = NO_ROW;
    for (size_t i = 0; i < file->functions.count; i++) {
        const CoveredFunction *function = file->functions.items[i];
        const size_t row = has_run(function) ? start_of_run(&layout, function) : NO_ROW;
        if (row == NO_ROW)
            continue;
        layout.rows[row].starts_run = true;
        layout.rows[row].ends_earlier |= strstr(function->name, "{lambda(") == NULL;
        host = row < host ? row : host;
    }
    for (size_t row = 0; row < count; row++) {
        if (layout.rows[row].starts_run)
            host = row;
        layout.rows[row].host = host;
    }
    return layout;
}

static void add_functions(LcovFile *lcov, const CoveredFile *file)
{
    const Layout layout = lay_out(file);
    Table symbols = table_make(sizeof(const char *), 1);
    for (size_t i = 0; i < file->functions.count; i++) {
        const CoveredFunction *function = file->functions.items[i];
        const bool ran = has_run(function);
        const size_t row = ran ? start_of_run(&layout, function) : start_of_idle(&layout, function);
        if (row == NO_ROW)
            continue;
        const LcovFunction entry = {function, file->lines.items[row].place.line,
                                    function->calls > 0 ? function->calls : ran,
                                    ++*table_add_values(&symbols, (const void *)&function->symbol) >
                                        1};
        ARRAY_PUSH(lcov->functions, entry);
    }
    table_free(&symbols);
    free(layout.rows);
}

static void add_branches(LcovFile *lcov, const CoveredFile *file)
{
    const CoveredBranch *branches = file->branches.items;
    for (size_t first = 0, end = 0; first < file->branches.count; first = end) {
        const uint32_t line = branches[first].place.line;
        bool any_ran = false;
        for (; end < file->branches.count && branches[end].place.line == line; end++)
            any_ran |= branches[end].executed > 0;
        if (any_ran || file->lines.items[row_from(&file->lines, line)].count == 0)
            for (size_t i = first; i < end; i++)
                ARRAY_PUSH(lcov->branches, branches[i]);
    }
}

LcovFile lcov_file_make(const CoveredFile *file)
{
    LcovFile lcov = {0};
    if (file->lines.count > 0) {
        add_functions(&lcov, file);
        add_branches(&lcov, file);
    }
    return lcov;
}

void lcov_file_free(LcovFile *lcov)
{
    free(lcov->functions.items);
    free(lcov->branches.items);
}

char *lcov_describe_omissions(const Coverage *coverage)
{
    size_t functions = 0, branches = 0;
    for (size_t i = 0; i < coverage->files.count; i++) {
        const CoveredFile *file = &coverage->files.items[i];
        LcovFile lcov = lcov_file_make(file);
        functions += file->functions.count - lcov.functions.count;
        branches += file->branches.count - lcov.branches.count;
        lcov_file_free(&lcov);
    }
    if (functions + branches == 0)
        return NULL;
    return memory_printf("genhtml refuses a branch or function that disagrees with its lines on "
                         "whether it ran, so some are left out (branches: %zu, functions: %zu). "
                         "--to=text and --to=json count them all.",
                         branches, functions);
}
