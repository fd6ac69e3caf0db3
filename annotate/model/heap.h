/* The heap records of a profile, as they were read. analysis/heap.h gives them their meaning. */
#ifndef ANNOTATE_MODEL_HEAP_H
#define ANNOTATE_MODEL_HEAP_H

#include "base/memory.h"
#include "base/table.h"
#include "cgprof_format.h"
#include "model/cost.h"

/* The values of every heap row, in the order of the fields of #:heap-site. */
typedef enum {
    HEAP_BLOCKS,
    HEAP_BYTES,
    HEAP_PEAK_BLOCKS,
    HEAP_PEAK_BYTES,
    HEAP_LIVE_BLOCKS, /* at the end */
    HEAP_LIVE_BYTES,
    HEAP_FREED,
    HEAP_TEMPORARY,
    HEAP_LIFETIME, /* of the freed blocks, added up; it stops at INT64_MAX */
    HEAP_ALLOCATING,
    HEAP_FREEING,
    HEAP_REALLOCATIONS,
    HEAP_GROWTH,
    HEAP_SIZES, /* blocks in each size class */
    HEAP_FIELDS = HEAP_SIZES + CGPROF_HEAP_SIZE_CLASSES
} HeapField;

enum {
    HEAP_MAX_STEPS = 1024
};

/* Live bytes over instructions. */
typedef struct {
    Cost peak_time, peak_bytes;
    Cost step; /* instructions; at least 1 */
    uint32_t count;
    Cost *bytes; /* the most in each step */
} HeapTimeline;

/* A part with a heap profile. The threads' files of one dump share a process and a number. */
typedef struct {
    uint32_t part; /* as in Scope, but whatever the detail */
    uint32_t process, number;
    uint64_t pid;
    HeapTimeline timeline;
} HeapPart;

typedef struct {
    ARRAY(HeapPart) parts;
    Table sites;     /* HeapSite, of profile.h -> HEAP_FIELDS */
    Table seen;      /* private */
    Table processes; /* private; the row is HeapPart.process */
} HeapRecords;

HeapRecords heap_records_make(void);
void heap_records_free(HeapRecords *heap);

/* Sets the part's process, and takes over its timeline. */
void heap_records_add_part(HeapRecords *heap, HeapPart part, uint32_t thread);

/* False if a sum overflows. */
bool heap_values_add(Cost *sums, const Cost *values);

#endif
