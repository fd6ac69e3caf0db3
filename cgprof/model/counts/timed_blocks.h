/* What the cycle model runs, with the counters that it is charged to. */
#ifndef CGPROF_MODEL_COUNTS_TIMED_BLOCKS_H
#define CGPROF_MODEL_COUNTS_TIMED_BLOCKS_H

#include "model/code/functions.h"
#include "model/counts/banks.h"
#include "model/counts/events.h"
#include "sim/cycles/trace.h"

/* The counter of one event of one instruction. Most have none or one, so they are made on demand.
 */
typedef struct Tally {
    struct Tally *next;
    Slot slot; /* 0 in a list that is empty */
    CycleEvent event;
} Tally;

typedef struct {
    SourceId source;
    UShort offset; /* from the trace's start */
    UShort slots;  /* its share of the useful work */
    Tally tallies;
} TimedInstruction;

enum {
    TIMED_WORK,
    TIMED_BRANCHES,
    TIMED_COUNTERS
};

/* Keyed by its whole description, like a Block. Lives to the end of the run. */
typedef struct TimedBlock {
    VgHashNode node;
    struct TimedBlock *next; /* of the same function */
    Function *function;
    Addr bias;
    TimedInstruction *instructions;
    Slot slot; /* the first of TIMED_COUNTERS */
    Bool is_skipped;
    Trace trace;
} TimedBlock;

/* Copies the draft and all that it points to, unless an equal block exists. */
TimedBlock *timed_block_intern(TimedBlock *draft);
/* Takes a slot. */
Tally *tally_add(Tally *tallies, CycleEvent event);

/* NULL if there is none yet. */
static inline Tally *tally_find(Tally *tallies, CycleEvent event)
{
    while (tallies != NULL && tallies->event != event)
        tallies = tallies->next;
    return tallies;
}

#endif
