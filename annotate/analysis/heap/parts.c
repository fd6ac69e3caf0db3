/* Finds each process's highest and last part, and joins the timelines of the highest process. */
#include "analysis/heap/parts.h"

#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    const HeapPart *highest, *last;
} Process;

static bool is_higher(const HeapPart *part, const HeapPart *other)
{
    return other == NULL || heap_part_is_higher(part, other);
}

static int compare_numbers(const void *a, const void *b)
{
    const HeapPart *left = a, *right = b;
    if (left->number != right->number)
        return COMPARE(left->number, right->number);
    return left->part != right->part ? COMPARE(left->part, right->part)
                                     : COMPARE(left->series, right->series);
}

/* One part for each dump of the process, in order. The caller frees them. */
static HeapPart *dumps_of(const HeapSummary *heap, uint32_t process, size_t *count)
{
    const HeapRecords *records = &heap->profile->heap;
    HeapPart *parts = memory_zeroed(records->parts.count, sizeof *parts);
    size_t found = 0;
    for (size_t i = 0; i < records->parts.count; i++)
        if (heap->roles[records->parts.items[i].series].chosen &&
            records->parts.items[i].process == process)
            parts[found++] = records->parts.items[i];
    qsort(parts, found, sizeof *parts, compare_numbers);
    *count = 0;
    for (size_t i = 0; i < found; i++)
        if (*count == 0 || parts[i].number != parts[*count - 1].number)
            parts[(*count)++] = parts[i];
    return parts;
}

static void draw(HeapTimeline *whole, const HeapPart *part, Cost start)
{
    const HeapTimeline *piece = &part->timeline;
    for (uint32_t i = 0; i < piece->count; i++) {
        const Cost offset = piece->step * i, from = start + offset;
        const Cost to = from + MIN(piece->step, part->length - offset) - 1;
        for (Cost at = from / whole->step; at <= to / whole->step; at++)
            whole->bytes[at] = MAX(whole->bytes[at], piece->bytes[i]);
    }
}

static bool join_timelines(HeapSummary *heap, const HeapPart *highest)
{
    size_t count = 0;
    HeapPart *parts = dumps_of(heap, highest->process, &count);
    HeapTimeline *whole = &heap->timeline;
    *whole = (HeapTimeline){.peak_time = highest->timeline.peak_time,
                            .peak_bytes = highest->timeline.peak_bytes,
                            .step = highest->timeline.step};
    Cost length = 0;
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        if (parts[i].number == highest->number)
            ok &= costs_add(&whole->peak_time, &length, 1);
        ok &= costs_add(&length, &parts[i].length, 1);
    }
    if (ok) {
        while ((length - 1) / whole->step >= HEAP_MAX_STEPS)
            whole->step *= 2;
        whole->count = (uint32_t)((length - 1) / whole->step) + 1;
        whole->bytes = memory_zeroed(whole->count, sizeof *whole->bytes);
        Cost start = 0;
        for (size_t i = 0; i < count; start += parts[i++].length)
            draw(whole, &parts[i], start);
    }
    free(parts);
    return ok && whole->step <= INT64_MAX / HEAP_MAX_STEPS;
}

/* A part that gives differences needs the live blocks of those before it, back to its base. */
static void include_earlier_parts(HeapSummary *heap)
{
    const HeapRecords *records = &heap->profile->heap;
    for (size_t i = records->parts.count; i-- > 0;) {
        const HeapPart *part = &records->parts.items[i];
        if (!part->has_changes)
            continue;
        const HeapRole role = heap->roles[part->series];
        HeapRole *earlier = &heap->roles[records->parts.items[part->previous - 1].series];
        earlier->precedes_peak = role.has_peak || role.precedes_peak;
        earlier->is_last |= role.is_last;
    }
}

bool heap_combine_parts(HeapSummary *heap, uint32_t only_part)
{
    const HeapRecords *records = &heap->profile->heap;
    Process *processes = memory_zeroed(records->processes.count, sizeof *processes);
    const HeapPart *highest = NULL;
    heap->roles = memory_zeroed(records->series.count, sizeof *heap->roles);
    for (size_t i = 0; i < records->parts.count; i++) {
        const HeapPart *part = &records->parts.items[i];
        Process *process = &processes[part->process];
        if (only_part != 0 && part->part != only_part)
            continue;
        heap->roles[part->series].chosen = true;
        heap->processes += process->last == NULL;
        if (process->last == NULL || part->number > process->last->number)
            process->last = part;
        if (is_higher(part, process->highest))
            process->highest = part;
        if (is_higher(part, highest))
            highest = part;
    }
    for (size_t i = 0; i < records->series.count; i++) {
        const HeapPart *top = &records->parts.items[records->series.items[i].highest];
        const HeapPart *last = &records->parts.items[records->series.items[i].last];
        const Process *process = &processes[last->process];
        if (!heap->roles[i].chosen || process->highest == NULL || process->last == NULL)
            continue;
        heap->roles[i].has_peak = top->number == process->highest->number;
        heap->roles[i].is_last = last->number == process->last->number;
    }
    if (records->by_part)
        include_earlier_parts(heap);
    free(processes);
    return highest == NULL || join_timelines(heap, highest);
}
