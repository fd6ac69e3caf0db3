/* Keeps heap records, and tells processes apart. */
#include "model/heap.h"

#include "model/profile.h"

#include <stdlib.h>

typedef struct {
    uint64_t pid;
    uint32_t number, thread;
} PartName;

typedef struct {
    uint64_t pid;
    int64_t use;
} Process;

HeapRecords heap_records_make(void)
{
    return (HeapRecords){.sites = table_make(sizeof(HeapSite), HEAP_FIELDS),
                         .seen = table_make(sizeof(PartName), 1),
                         .processes = table_make(sizeof(Process), 0)};
}

void heap_records_free(HeapRecords *heap)
{
    for (size_t i = 0; i < heap->parts.count; i++)
        free(heap->parts.items[i].timeline.bytes);
    free(heap->parts.items);
    table_free(&heap->sites);
    table_free(&heap->seen);
    table_free(&heap->processes);
}

/* Pids repeat, above all in containers: a part that was seen before is of another process. */
void heap_records_add_part(HeapRecords *heap, HeapPart part, uint32_t thread)
{
    int64_t *uses = table_add_values(&heap->seen, &(PartName){part.pid, part.number, thread});
    part.process = table_add(&heap->processes, &(Process){part.pid, ++*uses});
    ARRAY_PUSH(heap->parts, part);
}

bool heap_values_add(Cost *sums, const Cost *values)
{
    if (!costs_add(&sums[HEAP_LIFETIME], &values[HEAP_LIFETIME], 1))
        sums[HEAP_LIFETIME] = INT64_MAX;
    const size_t next = HEAP_LIFETIME + 1;
    return costs_add(sums, values, HEAP_LIFETIME) &&
           costs_add(sums + next, values + next, HEAP_FIELDS - next);
}
