/* A run is cut into parts by dumps. This decides what a part covers; the writer is handed in. */
#ifndef CGPROF_RUNTIME_STATE_PARTS_H
#define CGPROF_RUNTIME_STATE_PARTS_H

#include "base/valgrind.h"

typedef enum {
    PART_DUMP,
    PART_BEFORE_EXEC, /* the counts stay, since the exec may fail */
    PART_LAST,
    PART_SNAPSHOT /* a look at the part that is still being counted */
} PartKind;

static inline Bool part_ends_program(PartKind kind)
{
    return kind == PART_BEFORE_EXEC || kind == PART_LAST;
}

typedef struct {
    PartKind kind;
    const HChar *trigger;
    UInt thread; /* 0 for all */
    ULong first_block, last_block;
} Part;

typedef void PartWriter(const Part *part);

void parts_init(PartWriter *writer);
/* For counts that are kept above this layer. */
void parts_also_zero(void (*zero)(UInt thread, Bool was_written));
/* `own_thread` leaves other threads' counts alone, if threads are separated. */
void parts_write(PartKind kind, const HChar *trigger, Bool own_thread);
void parts_zero(Bool own_thread);
/* Calls back with a snapshot of all threads, while the counters can be read. They stay. */
void parts_inspect(PartWriter *look);
/* How often counts have been written or dropped. */
ULong parts_reset_count(void);
/* By the Ir clock. What was counted before then has been written or dropped. */
ULong parts_zeroed_at(void);
/* Tells how many blocks the core has run, for --dump-every-bb. */
void parts_note_progress(ULong blocks);

#endif
