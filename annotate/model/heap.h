/* The heap records of a profile, with the parts of each series added up. analysis/heap/ gives them
 * their meaning. */
#ifndef ANNOTATE_MODEL_HEAP_H
#define ANNOTATE_MODEL_HEAP_H

#include "base/error.h"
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
    HeapTimeline timeline; /* its last step can reach past `length` */
    uint32_t previous; /* the index plus one of this thread's part before it in the file, or 0 */
    bool has_changes;  /* its peak and live blocks are differences from the end of `previous` */
    uint32_t base;     /* the index of the part that those differences start from, or its own */
    uint32_t series;
    Cost length; /* in instructions */
} HeapPart;

/* The parts that one thread of a process wrote, or all its parts if threads are not separated.
 * They share their rows, so memory does not grow with the number of dumps. */
typedef struct {
    uint32_t highest,
        last; /* indexes of parts: a row has the one's peak, the other's live blocks */
    Cost length;
} HeapSeries;

typedef struct {
    bool by_part; /* each part is a series, and its rows are as in the file, differences too */
    ARRAY(HeapPart) parts;
    ARRAY(HeapSeries) series;
    Table sites;                           /* HeapSite -> HEAP_FIELDS; see heap_records_values */
    ARRAY(struct HeapRowState) row_states; /* private */
    Table seen, series_names;              /* private */
    Table processes;                       /* private; the row is HeapPart.process */
} HeapRecords;

struct HeapSite; /* of profile.h */

#define HEAP_NEGATIVE_TEXT "a heap site loses more blocks than the earlier parts gave it"

HeapRecords heap_records_make(void);
void heap_records_free(HeapRecords *heap);

/* Sets the part's process, base, series and length, and takes over its timeline. */
void heap_records_add_part(HeapRecords *heap, HeapPart part, uint32_t thread);

/* Adds a record of the latest part. */
bool heap_records_add_site(HeapRecords *heap, const struct HeapSite *site, const Cost *values,
                           Error *error);

/* The figures of a row of `sites`. Those in the table can be out of date. */
void heap_records_values(const HeapRecords *heap, uint32_t row, Cost values[HEAP_FIELDS]);

/* Gives each row of `sites` a new key, and adds up those that become equal. No record can be added
 * afterwards. False on overflow. */
bool heap_records_move_sites(HeapRecords *heap, const struct HeapSite *sites);

/* Of equal peaks, the earlier part's is the higher. */
bool heap_part_is_higher(const HeapPart *part, const HeapPart *other);

/* Whether no amount at the peak or the end is negative. */
bool heap_values_are_possible(const Cost *values);

/* False if a sum overflows. */
bool heap_values_add(Cost *sums, const Cost *values);

#endif
