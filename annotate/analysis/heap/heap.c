/* Adds up a profile's heap sites by line and by path. */
#include "analysis/heap/heap.h"

#include "analysis/filter/frames.h"
#include "analysis/heap/own_sites.h"
#include "analysis/heap/parts.h"

#include <stdlib.h>
#include <string.h>

/* What the filters make of a context of the profile. */
typedef struct {
    uint32_t path;
    PathMatch match;
} FilteredPath;

typedef struct {
    const HeapSummary *heap;
    const Table *table;
    HeapField field;
} Order;

static Frame frame_of(const Frame *frames, FunctionId function)
{
    return frames != NULL ? frames[function.index] : (Frame){.row = function};
}

/* By context number. Only the contexts that lead to a site get a path. */
static FilteredPath *filter_paths(HeapSummary *heap, const Filter *filter, const Frame *frames)
{
    const Table *contexts = &heap->profile->contexts;
    FilteredPath *filtered = memory_zeroed(contexts->count + 1, sizeof *filtered);
    bool *needed = heap_contexts_with_sites(heap->profile);
    filtered[0].match = path_match_start(filter);
    for (uint32_t row = 0; row < contexts->count; row++) {
        if (!needed[row + 1])
            continue;
        const Context *context = table_key(contexts, row);
        const Frame frame = frame_of(frames, context->function);
        FilteredPath current = filtered[context->parent];
        current.match = path_match_extend(current.match, frame);
        const bool repeats =
            current.path != 0 && heap_call(heap, current.path)->function.index == frame.row.index;
        const HeapCall call = {current.path, frame.row,
                               .name = profile_function(heap->profile, frame.row)->name};
        if (!frame.hidden && !repeats)
            current.path = table_add(&heap->paths, &call) + 1;
        filtered[row + 1] = current;
    }
    free(needed);
    return filtered;
}

bool heap_site_values(const HeapSummary *heap, uint32_t row, Cost values[HEAP_FIELDS])
{
    const HeapRecords *records = &heap->profile->heap;
    const HeapRole role = heap->roles[((const HeapSite *)table_key(&records->sites, row))->series];
    heap_records_values(records, row, values);
    const Cost live[] = {values[HEAP_LIVE_BLOCKS], values[HEAP_LIVE_BYTES]};
    if (!role.chosen)
        memset(values, 0, HEAP_FIELDS * sizeof *values);
    if (!role.has_peak)
        values[HEAP_PEAK_BLOCKS] = values[HEAP_PEAK_BYTES] = 0;
    values[HEAP_LIVE_BLOCKS] = role.is_last ? live[0] : 0;
    values[HEAP_LIVE_BYTES] = role.is_last ? live[1] : 0;
    return !role.precedes_peak || costs_add(&values[HEAP_PEAK_BLOCKS], live, COUNT_OF(live));
}

/* `sums` is a table like the summary's `contexts`. False on overflow. */
static bool add_sites(HeapSummary *heap, const Filter *filter, const Selection *selection,
                      bool by_own_line, Table *sums)
{
    const Table *sites = &heap->profile->heap.sites;
    Frame *frames = filter_reshapes(filter) ? frames_classify(heap->profile, filter) : NULL;
    FilteredPath *filtered = filter_paths(heap, filter, frames);
    OwnSites own_sites =
        by_own_line ? own_sites_make(heap->profile, filter, frames, &heap->paths) : (OwnSites){0};
    bool ok = true;
    for (uint32_t row = 0; row < sites->count; row++) {
        const HeapSite *site = table_key(sites, row);
        const FilteredPath current = filtered[site->context];
        const Frame frame = frame_of(frames, site->function);
        if (!selection->scopes[site->scope.index] ||
            !path_match_keeps(path_match_extend(current.match, frame)))
            continue;
        Cost values[HEAP_FIELDS];
        const HeapLine line = {frame.row, site->file, site->line,
                               profile_function(heap->profile, frame.row)->name,
                               HEAP_LINE_ALLOCATING};
        const HeapContext key =
            own_sites_charge(&own_sites, site, (HeapContext){line, .path = current.path});
        heap->site_contexts[row] = table_add(sums, &key) + 1;
        ok &= heap_site_values(heap, row, values) &&
              heap_values_add(table_values(sums, heap->site_contexts[row] - 1), values);
    }
    own_sites_free(&own_sites);
    free(filtered);
    free(frames);
    return ok;
}

/* Leaves out the sites whose blocks were all gone before the chosen part. */
static bool keep_sums(HeapSummary *heap, const Table *sums, Error *error)
{
    bool ok = true;
    for (uint32_t row = 0; row < sums->count; row++) {
        const HeapContext *key = table_key(sums, row);
        const Cost *values = table_values(sums, row);
        if (!heap_values_are_possible(values))
            return FAIL(error, HEAP_NEGATIVE_TEXT);
        if (!costs_any(values, HEAP_FIELDS))
            continue;
        table_set(&heap->contexts, key, values);
        ok &= heap_values_add(heap->totals, values) &&
              heap_values_add(table_add_values(&heap->lines, &key->line), values);
    }
    for (uint32_t row = 0; row < heap->profile->heap.sites.count; row++) {
        uint32_t *context = &heap->site_contexts[row];
        const uint32_t kept = *context != 0
                                  ? table_find(&heap->contexts, table_key(sums, *context - 1))
                                  : TABLE_NO_ROW;
        *context = kept != TABLE_NO_ROW ? kept + 1 : 0;
    }
    return (ok && heap->totals[HEAP_ALLOCATING] <= INT64_MAX - heap->totals[HEAP_FREEING]) ||
           FAIL(error, COST_OVERFLOW_TEXT);
}

static bool build(HeapSummary *heap, const Summary *summary, bool by_own_line, Error *error)
{
    *heap = (HeapSummary){.profile = summary->profile,
                          .lines = table_make(sizeof(HeapLine), HEAP_FIELDS),
                          .contexts = table_make(sizeof(HeapContext), HEAP_FIELDS),
                          .paths = table_make(sizeof(HeapCall), 0),
                          .site_contexts =
                              memory_zeroed(summary->profile->heap.sites.count, sizeof(uint32_t))};
    /* A block can be live in a later part than its own, so heap_combine_parts applies --part. */
    Filter filter = summary->filter;
    filter.part = 0;
    Selection selection;
    Table sums = table_make(sizeof(HeapContext), HEAP_FIELDS);
    const bool ok = filter_select(&filter, summary->profile, &selection, error) &&
                    ((heap_combine_parts(heap, summary->filter.part) &&
                      add_sites(heap, &filter, &selection, by_own_line, &sums)) ||
                     FAIL(error, COST_OVERFLOW_TEXT)) &&
                    keep_sums(heap, &sums, error);
    table_free(&sums);
    selection_free(&selection);
    return ok;
}

bool heap_summary_build(HeapSummary *heap, const Summary *summary, Error *error)
{
    return build(heap, summary, false, error);
}

bool heap_summary_build_own(HeapSummary *heap, const Summary *summary, Error *error)
{
    return build(heap, summary, true, error);
}

void heap_summary_free(HeapSummary *heap)
{
    table_free(&heap->lines);
    table_free(&heap->contexts);
    table_free(&heap->paths);
    free(heap->timeline.bytes);
    free(heap->roles);
    free(heap->site_contexts);
}

const char *heap_line_doubt(const HeapLine *line)
{
    if (line->kind == HEAP_LINE_OWN_UNKNOWN)
        return "own line unknown";
    return line->kind == HEAP_LINE_SHARED ? "or another line of its recursion" : "";
}

Cost heap_mean_lifetime(const Cost *values)
{
    return values[HEAP_FREED] == 0 ? 0 : values[HEAP_LIFETIME] / values[HEAP_FREED];
}

Cost heap_allocator_cost(const Cost *values)
{
    return values[HEAP_ALLOCATING] + values[HEAP_FREEING];
}

static Cost sort_key(const Cost *values, HeapField field)
{
    if (field == HEAP_LIFETIME)
        return heap_mean_lifetime(values);
    return field == HEAP_ALLOCATING ? heap_allocator_cost(values) : values[field];
}

static int compare_rows(const void *a, const void *b, void *context)
{
    const Order *order = context;
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    const HeapField fields[] = {order->field, HEAP_BYTES, HEAP_BLOCKS};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const Cost first = sort_key(table_values(order->table, left), fields[i]);
        const Cost second = sort_key(table_values(order->table, right), fields[i]);
        if (first != second)
            return COMPARE(second, first);
    }
    /* A HeapContext starts with a HeapLine. */
    const HeapLine *one = table_key(order->table, left), *other = table_key(order->table, right);
    const int by_name =
        profile_compare_functions(order->heap->profile, one->function, other->function);
    if (by_name != 0)
        return by_name;
    return COMPARE(one->line, other->line);
}

uint32_t *heap_ranked(const HeapSummary *heap, const Table *table, HeapField field)
{
    return table_sorted_rows(table, compare_rows, &(Order){heap, table, field});
}

HeapTopContexts *heap_top_contexts(const HeapSummary *heap, HeapField field)
{
    HeapTopContexts *lines = memory_zeroed(heap->lines.count, sizeof *lines);
    uint32_t *ranked = heap_ranked(heap, &heap->contexts, field);
    for (uint32_t i = 0; i < heap->contexts.count; i++) {
        const HeapContext *context = table_key(&heap->contexts, ranked[i]);
        HeapTopContexts *line = &lines[table_find(&heap->lines, &context->line)];
        if (line->count++ < HEAP_TOP_CONTEXTS)
            line->rows[line->count - 1] = ranked[i];
    }
    free(ranked);
    return lines;
}
