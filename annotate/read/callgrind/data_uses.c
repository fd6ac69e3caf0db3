/* Joins the records of one instruction, object and context in a part.
 *
 * Valgrind unrolls short loops, and the tool counts the copies apart. Each then has only some of
 * the rounds, so its stride and step are multiples of the instruction's.
 *
 * arm64's ldp and stp have a record for each half too. Those stay apart, or an instruction that
 * reads two fields would seem to step through all of them. */
#include "cgprof_format.h"
#include "model/architecture.h"
#include "read/callgrind/state.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MAX_PAIRED = 256, /* records of one instruction, whose search is quadratic */
    MAX_COPIES = 10   /* a record with fewer than one in this many misses is no copy */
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

static bool is_upper_half(const ReadUse *upper, const ReadUse *lower)
{
    return upper->use.lowest - lower->use.lowest == lower->use.size &&
           upper->use.highest - lower->use.highest == lower->use.size &&
           upper->use.stride == lower->use.stride &&
           upper->values[USE_READS] == lower->values[USE_READS] &&
           upper->values[USE_WRITES] == lower->values[USE_WRITES];
}

static void swap(ReadUse *a, ReadUse *b)
{
    const ReadUse kept = *a;
    *a = *b;
    *b = kept;
}

static int compare_offsets(const void *a, const void *b)
{
    const ReadUse *left = a, *right = b;
    const int order = COMPARE(left->use.lowest, right->use.lowest);
    return order != 0 ? order : compare_records(a, b);
}

/* True if every record is half of a pair. The upper halves are then the second half of the list. */
static bool split_pairs(ReadUse *records, size_t count)
{
    if (count % 2 != 0 || count > MAX_PAIRED || records->use.size == 0)
        return false;
    for (size_t lower = 0, end = count; lower < end; lower++, end--) {
        qsort(records + lower, end - lower, sizeof *records, compare_offsets);
        size_t upper = lower + 1;
        while (upper < end && !is_upper_half(&records[upper], &records[lower]))
            upper++;
        if (upper == end)
            return false;
        swap(&records[upper], &records[end - 1]);
    }
    for (size_t i = count / 2; i < count; i++)
        records[i].use.displacement = records[i].use.size;
    return true;
}

static bool add_instruction(Table *uses, ReadUse *records, size_t count, bool can_be_pair)
{
    const ReadUse *middle = records + count / 2, *end = records + count;
    return can_be_pair && split_pairs(records, count)
               ? add_joined(uses, records, middle) && add_joined(uses, middle, end)
               : add_joined(uses, records, end);
}

bool callgrind_end_data(CallgrindReader *reader)
{
    ReadUse *records = reader->uses.items;
    const size_t count = reader->uses.count;
    const char *architecture = count > 0 ? profile_architecture(reader->profile) : NULL;
    const bool has_pairs =
        architecture != NULL && strcmp(architecture, CGPROF_ARCHITECTURE_ARM64) == 0;
    bool ok = true;
    if (count > 0)
        qsort(records, count, sizeof *records, compare_records);
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && compare_instructions(&records[first], &records[end]) == 0)
            end++;
        ok = add_instruction(&reader->profile->data.tables[DATA_USES], records + first, end - first,
                             has_pairs);
    }
    reader->uses.count = 0;
    return ok || FAIL(reader->error, COST_OVERFLOW_TEXT);
}
