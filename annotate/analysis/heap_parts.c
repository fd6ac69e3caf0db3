/* Finds each process's highest and last part, and joins the timelines of the highest process. */
#include "analysis/heap_parts.h"

#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    const HeapPart *highest, *last;
} Process;

static bool is_higher(const HeapPart *part, const HeapPart *other)
{
    if (other == NULL)
        return true;
    const Cost bytes = part->timeline.peak_bytes, other_bytes = other->timeline.peak_bytes;
    return bytes != other_bytes ? bytes > other_bytes : part->number < other->number;
}

static int compare_numbers(const void *a, const void *b)
{
    const HeapPart *left = a, *right = b;
    return left->number != right->number ? COMPARE(left->number, right->number)
                                         : COMPARE(left->part, right->part);
}

/* One part for each dump of the process, in order. The caller frees them. */
static HeapPart *dumps_of(const HeapSummary *heap, uint32_t process, size_t *count)
{
    const HeapRecords *records = &heap->profile->heap;
    HeapPart *parts = memory_zeroed(records->parts.count, sizeof *parts);
    size_t found = 0;
    for (size_t i = 0; i < records->parts.count; i++)
        if (heap->roles[i].chosen && records->parts.items[i].process == process)
            parts[found++] = records->parts.items[i];
    qsort(parts, found, sizeof *parts, compare_numbers);
    *count = 0;
    for (size_t i = 0; i < found; i++)
        if (*count == 0 || parts[i].number != parts[*count - 1].number)
            parts[(*count)++] = parts[i];
    return parts;
}

static Cost length_of(const HeapTimeline *timeline)
{
    return timeline->step * timeline->count;
}

static void draw(HeapTimeline *whole, const HeapTimeline *piece, Cost start)
{
    for (uint32_t i = 0; i < piece->count; i++) {
        const Cost from = start + piece->step * i, to = from + piece->step - 1;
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
        ok &= costs_add(&length, &(Cost){length_of(&parts[i].timeline)}, 1);
    }
    if (ok) {
        while ((length - 1) / whole->step >= HEAP_MAX_STEPS)
            whole->step *= 2;
        whole->count = (uint32_t)((length - 1) / whole->step) + 1;
        whole->bytes = memory_zeroed(whole->count, sizeof *whole->bytes);
        Cost start = 0;
        for (size_t i = 0; i < count; start += length_of(&parts[i++].timeline))
            draw(whole, &parts[i].timeline, start);
    }
    free(parts);
    return ok && whole->step <= INT64_MAX / HEAP_MAX_STEPS;
}

bool heap_combine_parts(HeapSummary *heap, uint32_t only_part)
{
    const HeapRecords *records = &heap->profile->heap;
    Process *processes = memory_zeroed(records->processes.count, sizeof *processes);
    const HeapPart *highest = NULL;
    heap->roles = memory_zeroed(records->parts.count, sizeof *heap->roles);
    for (size_t i = 0; i < records->parts.count; i++) {
        const HeapPart *part = &records->parts.items[i];
        Process *process = &processes[part->process];
        if (only_part != 0 && part->part != only_part)
            continue;
        heap->roles[i].chosen = true;
        heap->processes += process->last == NULL;
        if (process->last == NULL || part->number > process->last->number)
            process->last = part;
        if (is_higher(part, process->highest))
            process->highest = part;
        if (is_higher(part, highest))
            highest = part;
    }
    for (size_t i = 0; i < records->parts.count; i++) {
        const HeapPart *part = &records->parts.items[i];
        const Process *process = &processes[part->process];
        if (heap->roles[i].chosen && process->highest != NULL && process->last != NULL)
            heap->roles[i] = (HeapRole){true, part->number == process->highest->number,
                                        part->number == process->last->number};
    }
    free(processes);
    return highest == NULL || join_timelines(heap, highest);
}
