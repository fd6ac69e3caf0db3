/* Keeps heap records, tells processes apart, and adds up the parts of a series.
 *
 * A part changes only the rows that it names. For the others, the figures at the series' highest
 * and last part are worked out when they are next needed, from the part that last named them. So a
 * part takes time in step with its own records. */
#include "model/heap.h"

#include "model/profile.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    AMOUNT_FIELDS = 2, /* blocks, then bytes */
    /* How much finer than the joined timeline a part's own is kept. */
    SPARE_RESOLUTION = 8
};

typedef struct {
    uint64_t pid;
    uint32_t number, thread;
} PartName;

typedef struct {
    uint64_t pid;
    int64_t use;
} Process;

typedef struct {
    uint32_t process, thread, part;
} SeriesName;

typedef struct HeapRowState {
    uint32_t part;            /* the index of the latest part that named the row */
    Cost live[AMOUNT_FIELDS]; /* at the end of that part */
} HeapRowState;

HeapRecords heap_records_make(void)
{
    return (HeapRecords){.sites = table_make(sizeof(HeapSite), HEAP_FIELDS),
                         .seen = table_make(sizeof(PartName), 1),
                         .processes = table_make(sizeof(Process), 0),
                         .series_names = table_make(sizeof(SeriesName), 0)};
}

void heap_records_free(HeapRecords *heap)
{
    for (size_t i = 0; i < heap->parts.count; i++)
        free(heap->parts.items[i].timeline.bytes);
    free(heap->parts.items);
    free(heap->series.items);
    free(heap->row_states.items);
    table_free(&heap->sites);
    table_free(&heap->seen);
    table_free(&heap->processes);
    table_free(&heap->series_names);
}

bool heap_part_is_higher(const HeapPart *part, const HeapPart *other)
{
    const Cost bytes = part->timeline.peak_bytes, other_bytes = other->timeline.peak_bytes;
    return bytes != other_bytes ? bytes > other_bytes : part->number < other->number;
}

/* Pids repeat, above all in containers: a part that was seen before is of another process. */
static uint32_t find_process(HeapRecords *heap, const HeapPart *part, uint32_t thread)
{
    int64_t *uses = table_add_values(&heap->seen, &(PartName){part->pid, part->number, thread});
    ++*uses;
    return part->previous != 0 ? heap->parts.items[part->previous - 1].process
                               : table_add(&heap->processes, &(Process){part->pid, *uses});
}

/* Joins steps that will share one in the timeline of the whole process anyway. */
static void coarsen(HeapTimeline *timeline, Cost earlier_length)
{
    const uint32_t count = timeline->count;
    while (timeline->count > 1 &&
           2 * timeline->step <= earlier_length / HEAP_MAX_STEPS / SPARE_RESOLUTION) {
        for (size_t i = 0; i < timeline->count; i += 2)
            timeline->bytes[i / 2] =
                MAX(timeline->bytes[i], timeline->bytes[MIN(i + 1, timeline->count - 1)]);
        timeline->count = (timeline->count + 1) / 2;
        timeline->step *= 2;
    }
    if (timeline->count == count)
        return;
    Cost *fewer = memory_zeroed(timeline->count, sizeof *fewer);
    memcpy(fewer, timeline->bytes, timeline->count * sizeof *fewer);
    free(timeline->bytes);
    timeline->bytes = fewer;
}

void heap_records_add_part(HeapRecords *heap, HeapPart part, uint32_t thread)
{
    assert(part.previous != 0 || !part.has_changes);
    const uint32_t index = (uint32_t)heap->parts.count;
    part.process = find_process(heap, &part, thread);
    part.base = part.has_changes ? heap->parts.items[part.previous - 1].base : index;
    part.length = part.timeline.step * part.timeline.count;
    part.series = table_add(&heap->series_names,
                            &(SeriesName){part.process, thread, heap->by_part ? index : 0});
    if (part.series == heap->series.count)
        ARRAY_PUSH(heap->series, ((HeapSeries){.highest = index, .last = index}));
    HeapSeries *series = &heap->series.items[part.series];
    coarsen(&part.timeline, series->length);
    if (!costs_add(&series->length, &part.length, 1))
        series->length = INT64_MAX;
    ARRAY_PUSH(heap->parts, part);
    if (heap_part_is_higher(&part, &heap->parts.items[series->highest]))
        series->highest = index;
    if (part.number > heap->parts.items[series->last].number)
        series->last = index;
}

/* If a part came after the row was last named, sets `amount` to what that part began with. */
static void carry(const HeapRecords *heap, const HeapRowState *state, uint32_t part, Cost *amount)
{
    for (size_t i = 0; state->part < part && i < AMOUNT_FIELDS; i++)
        amount[i] = state->part >= heap->parts.items[part].base ? state->live[i] : 0;
}

static void bring_up_to_date(const HeapRecords *heap, uint32_t row, Cost *values)
{
    const HeapSite *site = table_key(&heap->sites, row);
    const HeapSeries *series = &heap->series.items[site->series];
    carry(heap, &heap->row_states.items[row], series->highest, &values[HEAP_PEAK_BLOCKS]);
    carry(heap, &heap->row_states.items[row], series->last, &values[HEAP_LIVE_BLOCKS]);
}

bool heap_records_add_site(HeapRecords *heap, const HeapSite *site, const Cost *values,
                           Error *error)
{
    const uint32_t index = (uint32_t)heap->parts.count - 1, row = table_add(&heap->sites, site);
    assert(site->series == heap->parts.items[index].series);
    Cost *sums = table_values(&heap->sites, row);
    if (heap->by_part)
        return heap_values_add(sums, values) || FAIL(error, COST_OVERFLOW_TEXT);
    if (row == heap->row_states.count)
        ARRAY_PUSH(heap->row_states, ((HeapRowState){.part = index}));
    HeapRowState *state = &heap->row_states.items[row];
    bring_up_to_date(heap, row, sums);
    carry(heap, state, index, state->live);
    state->part = index;

    const HeapSeries *series = &heap->series.items[site->series];
    Cost counted[HEAP_FIELDS];
    memcpy(counted, values, sizeof counted);
    if (index != series->highest)
        counted[HEAP_PEAK_BLOCKS] = counted[HEAP_PEAK_BYTES] = 0;
    if (index != series->last)
        counted[HEAP_LIVE_BLOCKS] = counted[HEAP_LIVE_BYTES] = 0;
    if (!heap_values_add(sums, counted) ||
        !costs_add(state->live, &values[HEAP_LIVE_BLOCKS], AMOUNT_FIELDS))
        return FAIL(error, COST_OVERFLOW_TEXT);
    return (state->live[0] >= 0 && state->live[1] >= 0 && heap_values_are_possible(sums)) ||
           FAIL(error, HEAP_NEGATIVE_TEXT);
}

void heap_records_values(const HeapRecords *heap, uint32_t row, Cost values[HEAP_FIELDS])
{
    memcpy(values, table_values(&heap->sites, row), HEAP_FIELDS * sizeof *values);
    if (row < heap->row_states.count)
        bring_up_to_date(heap, row, values);
}

bool heap_records_move_sites(HeapRecords *heap, const HeapSite *sites)
{
    Table moved = table_make(sizeof(HeapSite), HEAP_FIELDS);
    bool ok = true;
    for (uint32_t row = 0; row < heap->sites.count; row++) {
        Cost values[HEAP_FIELDS];
        heap_records_values(heap, row, values);
        ok &= heap_values_add(table_add_values(&moved, &sites[row]), values);
    }
    table_free(&heap->sites);
    heap->sites = moved;
    heap->row_states.count = 0; /* every row is up to date */
    return ok;
}

bool heap_values_are_possible(const Cost *values)
{
    for (HeapField field = HEAP_PEAK_BLOCKS; field <= HEAP_LIVE_BYTES; field++)
        if (values[field] < 0)
            return false;
    return true;
}

bool heap_values_add(Cost *sums, const Cost *values)
{
    if (!costs_add(&sums[HEAP_LIFETIME], &values[HEAP_LIFETIME], 1))
        sums[HEAP_LIFETIME] = INT64_MAX;
    const size_t next = HEAP_LIFETIME + 1;
    return costs_add(sums, values, HEAP_LIFETIME) &&
           costs_add(sums + next, values + next, HEAP_FIELDS - next);
}
