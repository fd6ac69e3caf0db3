/* Orders the covered functions, and adds them up by file. */
#include "analysis/binary/coverage.h"

#include <stdlib.h>
#include <string.h>

#define SORT(array, order)                                                                         \
    ((array).count > 1 ? qsort((array).items, (array).count, sizeof *(array).items, order)         \
                       : (void)0)

static int compare_places(SourceLine a, SourceLine b)
{
    return a.file != b.file ? strcmp(a.file, b.file) : COMPARE(a.line, b.line);
}

static int compare_lines(const void *a, const void *b)
{
    return compare_places(((const CoveredLine *)a)->place, ((const CoveredLine *)b)->place);
}

static int compare_branches(const void *first, const void *second)
{
    const CoveredBranch *a = first, *b = second;
    int order = compare_places(a->place, b->place);
    if (order == 0)
        order = COMPARE(a->binary, b->binary);
    return order != 0 ? order : COMPARE(a->address, b->address);
}

static int compare_callers(const void *first, const void *second)
{
    const CallSite *a = first, *b = second;
    const int order = compare_places(a->place, b->place);
    return order != 0 ? order : strcmp(a->caller, b->caller);
}

static int compare_call_sites(const void *first, const void *second)
{
    const CallSite *a = first, *b = second;
    return a->count != b->count ? COMPARE(b->count, a->count) : compare_callers(a, b);
}

static int compare_functions(const void *first, const void *second)
{
    const CoveredFunction *a = first, *b = second;
    int order = compare_places(a->place, b->place);
    if (order == 0)
        order = strcmp(a->symbol, b->symbol);
    if (order == 0)
        order = strcmp(a->object, b->object);
    return order != 0 ? order : COMPARE(a->address, b->address);
}

static int compare_files(const void *a, const void *b)
{
    return strcmp(((const CoveredFile *)a)->name, ((const CoveredFile *)b)->name);
}

static void tally(Tally *tally, Cost count)
{
    tally->reached += count > 0;
    tally->all++;
}

static void add_tally(Tally *sum, Tally part)
{
    sum->reached += part.reached;
    sum->all += part.all;
}

static bool finish_lines(CoveredLines *lines, Tally *sum)
{
    bool ok = true;
    size_t kept = 0;
    SORT(*lines, compare_lines);
    for (size_t i = 0; i < lines->count; i++) {
        if (kept > 0 && compare_lines(&lines->items[kept - 1], &lines->items[i]) == 0)
            ok &= costs_add(&lines->items[kept - 1].count, &lines->items[i].count, 1);
        else
            lines->items[kept++] = lines->items[i];
    }
    lines->count = kept;
    for (size_t i = 0; i < kept; i++)
        tally(sum, lines->items[i].count);
    return ok;
}

static bool finish_calls(CoveredFunction *function)
{
    bool ok = true;
    size_t kept = 0;
    SORT(function->call_sites, compare_callers);
    CallSite *sites = function->call_sites.items;
    for (size_t i = 0; i < function->call_sites.count; i++) {
        ok &= costs_add(&function->calls, &sites[i].count, 1);
        if (kept > 0 && compare_callers(&sites[kept - 1], &sites[i]) == 0)
            ok &= costs_add(&sites[kept - 1].count, &sites[i].count, 1);
        else
            sites[kept++] = sites[i];
    }
    function->call_sites.count = kept;
    SORT(function->call_sites, compare_call_sites);
    return ok;
}

static void free_function(const CoveredFunction *function)
{
    free(function->lines.items);
    free(function->branches.items);
    free(function->call_sites.items);
}

static void absorb(CoveredFunction *function, const CoveredFunction *copy)
{
    for (size_t i = 0; i < copy->lines.count; i++)
        ARRAY_PUSH(function->lines, copy->lines.items[i]);
    for (size_t i = 0; i < copy->branches.count; i++)
        ARRAY_PUSH(function->branches, copy->branches.items[i]);
    for (size_t i = 0; i < copy->call_sites.count; i++)
        ARRAY_PUSH(function->call_sites, copy->call_sites.items[i]);
    function->ran_inlined |= copy->ran_inlined;
    free_function(copy);
}

/* A static function in a header, or a source file in several programs, is compiled many times. */
static void join_copies(Coverage *coverage)
{
    size_t kept = 0;
    SORT(coverage->functions, compare_functions);
    CoveredFunction *items = coverage->functions.items;
    for (size_t i = 0; i < coverage->functions.count; i++) {
        if (kept > 0 && items[kept - 1].symbol == items[i].symbol &&
            compare_places(items[kept - 1].place, items[i].place) == 0)
            absorb(&items[kept - 1], &items[i]);
        else
            items[kept++] = items[i];
    }
    coverage->functions.count = kept;
}

static void finish_branches(CoveredBranches *branches, Tally *sum)
{
    SORT(*branches, compare_branches);
    for (size_t i = 0; i < branches->count; i++) {
        tally(sum, branches->items[i].taken);
        tally(sum, branches->items[i].executed - branches->items[i].taken);
    }
}

/* `known` maps the address of a file's name to its row in the coverage. */
static CoveredFile *file_of(Coverage *coverage, Table *known, SourceLine place)
{
    const uint32_t row = table_add(known, (const void *)&place.file);
    if (row == coverage->files.count)
        ARRAY_PUSH(coverage->files, ((CoveredFile){.name = place.file}));
    return &coverage->files.items[row];
}

static void add_to_files(Coverage *coverage, Table *known, const CoveredFunction *function)
{
    CoveredFile *file = file_of(coverage, known, function->place);
    ARRAY_PUSH(file->functions, function);
    add_tally(&file->tallies.functions, function->tallies.functions);
    for (size_t i = 0; i < function->lines.count; i++) {
        file = file_of(coverage, known, function->lines.items[i].place);
        ARRAY_PUSH(file->lines, function->lines.items[i]);
    }
    for (size_t i = 0; i < function->branches.count; i++) {
        file = file_of(coverage, known, function->branches.items[i].place);
        ARRAY_PUSH(file->branches, function->branches.items[i]);
    }
}

bool coverage_finish(Coverage *coverage)
{
    bool ok = true;
    Table known = table_make(sizeof(const char *), 0);
    join_copies(coverage);
    for (size_t i = 0; i < coverage->functions.count; i++) {
        CoveredFunction *function = &coverage->functions.items[i];
        ok &= finish_lines(&function->lines, &function->tallies.lines);
        finish_branches(&function->branches, &function->tallies.outcomes);
        ok &= finish_calls(function);
        tally(&function->tallies.functions, function->tallies.lines.reached);
        add_to_files(coverage, &known, function);
    }
    table_free(&known);
    SORT(coverage->files, compare_files);
    for (size_t i = 0; i < coverage->files.count; i++) {
        CoveredFile *file = &coverage->files.items[i];
        ok &= finish_lines(&file->lines, &file->tallies.lines);
        finish_branches(&file->branches, &file->tallies.outcomes);
        add_tally(&coverage->tallies.functions, file->tallies.functions);
        add_tally(&coverage->tallies.lines, file->tallies.lines);
        add_tally(&coverage->tallies.outcomes, file->tallies.outcomes);
    }
    return ok;
}

void coverage_free(Coverage *coverage)
{
    for (size_t i = 0; i < coverage->functions.count; i++)
        free_function(&coverage->functions.items[i]);
    for (size_t i = 0; i < coverage->files.count; i++) {
        free((void *)coverage->files.items[i].functions.items);
        free(coverage->files.items[i].lines.items);
        free(coverage->files.items[i].branches.items);
    }
    free(coverage->functions.items);
    free(coverage->files.items);
    interner_free(&coverage->names);
}
