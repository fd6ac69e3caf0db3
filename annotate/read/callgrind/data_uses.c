/* Joins the records of one instruction, object and context in a part.
 *
 * Valgrind unrolls short loops, and the tool counts the copies apart. Each then has only some of
 * the rounds, so its stride and step are multiples of the instruction's. */
#include "read/callgrind/state.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MAX_COPIES = 10 /* a record with fewer than one in this many misses is no copy */
};

static int compare_instructions(const ReadUse *a, const ReadUse *b)
{
    return memcmp(&a->use, &b->use, offsetof(DataUse, lowest));
}

static int compare_records(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(ReadUse));
}

static double misses_of(const ReadUse *record)
{
    return (double)record->values[USE_READ_MISSES] + (double)record->values[USE_WRITE_MISSES];
}

static uint64_t greatest_divisor(uint64_t a, uint64_t b)
{
    while (b != 0) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* If a regular record has one in N misses and another starts between its steps, the instruction
 * takes N steps for each of those. */
static void divide_step(ReadUse *joined, const ReadUse *first, const ReadUse *end)
{
    const double all = misses_of(joined), least = MAX(all / MAX_COPIES, 1);
    const ReadUse *lead = NULL;
    for (const ReadUse *at = first; at < end; at++)
        if (2 * (double)at->values[USE_REGULAR] >= misses_of(at) &&
            misses_of(at) >= (lead != NULL ? misses_of(lead) : least))
            lead = at;
    const int64_t copies = lead != NULL ? (int64_t)(all / misses_of(lead) + 0.5) : 0;
    if (copies < 2 || lead->use.step == 0 || lead->use.step % copies != 0)
        return;
    for (const ReadUse *at = first; at < end; at++) {
        const int64_t distance = (int64_t)(at->use.lowest - lead->use.lowest);
        if (misses_of(at) >= least && distance % (lead->use.step / copies) == 0 &&
            distance % lead->use.step != 0) {
            joined->use.step = lead->use.step / copies;
            joined->values[USE_REGULAR] =
                (Cost)MIN((WideCost)lead->values[USE_REGULAR] * copies, INT64_MAX);
        }
    }
}

static bool add_joined(Table *uses, const ReadUse *first, const ReadUse *end)
{
    ReadUse joined = *first;
    const ReadUse *heaviest = first;
    for (const ReadUse *at = first + 1; at < end; at++) {
        if (!costs_add(joined.values, at->values, USE_VALUES))
            return false;
        const uint64_t apart = cost_size((Cost)(at->use.lowest - first->use.lowest));
        joined.use.stride =
            greatest_divisor(greatest_divisor(joined.use.stride, at->use.stride), apart);
        joined.use.lowest = MIN(joined.use.lowest, at->use.lowest);
        joined.use.highest = MAX(joined.use.highest, at->use.highest);
        heaviest = misses_of(at) > misses_of(heaviest) ? at : heaviest;
    }
    joined.use.step = heaviest->use.step;
    divide_step(&joined, first, end);
    return costs_add_row(uses, &joined.use, joined.values);
}

bool callgrind_end_data(CallgrindReader *reader)
{
    const ReadUse *records = reader->uses.items;
    const size_t count = reader->uses.count;
    bool ok = true;
    if (count > 0)
        qsort(reader->uses.items, count, sizeof *records, compare_records);
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && compare_instructions(&records[first], &records[end]) == 0)
            end++;
        ok = add_joined(&reader->profile->data.tables[DATA_USES], records + first, records + end);
    }
    reader->uses.count = 0;
    return ok || FAIL(reader->error, COST_OVERFLOW_TEXT);
}
