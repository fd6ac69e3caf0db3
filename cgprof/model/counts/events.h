/* The events that can be counted, in the order of the file's columns. */
#ifndef CGPROF_MODEL_COUNTS_EVENTS_H
#define CGPROF_MODEL_COUNTS_EVENTS_H

#include "base/valgrind.h"
#include "cgprof_cycles.h"

typedef enum {
    /* Static events: a block has the same number each time, and their clocks advance by that. */
    EVENT_IR,
    EVENT_DR,
    EVENT_DW,
    /* The rest are dynamic: each occurrence is charged by itself. */
    EVENT_I1MR,
    EVENT_D1MR,
    EVENT_D1MW,
    EVENT_ILMR,
    EVENT_DLMR,
    EVENT_DLMW,
    EVENT_ALLOCS,
    EVENT_ALLOC_BYTES,
    EVENT_FREES,
    EVENT_FREE_BYTES,
    EVENT_BC,
    EVENT_BCM,
    EVENT_BI,
    EVENT_BIM,
    EVENT_SYS_COUNT,
    EVENT_SYS_TIME,
    EVENT_SYS_CPU_TIME,
    /* Plus a CycleEvent. Each holds only what its parts leave, until it is written. */
    EVENT_CYCLES,
    EVENT_LIMIT = EVENT_CYCLES + CYCLE_EVENT_COUNT
} Event;

enum {
    CLOCK_COUNT = EVENT_I1MR,
    /* From a kind of access to its first-level miss, and from there to its last-level miss. */
    EVENT_MISS_STEP = EVENT_I1MR - EVENT_IR
};

typedef struct {
    Event columns[EVENT_LIMIT]; /* the events of this run */
    UInt column_count;
    UInt first_dynamic; /* its dynamic events lie in [first_dynamic, end) */
    UInt dynamic_count; /* of that range, made even */
    UInt end;           /* the length of an array of costs, which an Event indexes */
} EventSet;

extern EventSet events;

/* Chooses the events that the options ask for. */
void events_init(void);
const HChar *event_name(Event event);
/* Turns costs by Event into the values of the file's columns. */
void events_to_columns(const ULong *costs, ULong *columns);

#endif
