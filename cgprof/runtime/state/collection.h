/* Where the running thread's counts go: into which bank and context tree, if any.
 *
 * A thread is counted when it is inside a selected region or its toggle is on, but not both.
 * A harness narrows that to its benchmark. */
#ifndef CGPROF_RUNTIME_STATE_COLLECTION_H
#define CGPROF_RUNTIME_STATE_COLLECTION_H

#include "runtime/state/frames.h"

/* A thread's part in a Google Benchmark; see runtime/calls/google_benchmark.h. */
typedef struct {
    Addr state;         /* its latest benchmark::State, or 0 */
    UWord arguments[2]; /* of that one's constructor */
    UInt depth;         /* of calls to the library's watched functions */
    ULong timed_since;  /* by the Ir clock */
    Bool is_timed;      /* by the library */
    Bool is_counted;    /* and in the run that counts */
} BenchmarkLoop;

/* Lives to the end of the run; its stacks do not. */
typedef struct Thread {
    UInt number; /* from 1, in order of creation */
    Int system_id;
    const Name *name;
    Stack *stack; /* the one that runs when the thread does */
    Stack *home;  /* the one it started on */
    Bool toggle;
    UInt toggle_resets; /* that it has caught up with */
    Bool born_in_region;
    UInt region;      /* the named one that it is in */
    UInt base_region; /* the one that it was started in */
    UInt repeats;     /* begin markers that did not change `region` */
    XArray *outer_repeats;
    BenchmarkLoop loop;
    Bool has_had_boundary;
    struct Thread *next_with_boundary; /* see runtime/calls/stacks.c */
} Thread;

extern Thread *current_thread;

/* Opens the current thread's stack, after closing whatever was open. Call after any change to
 * the fields above, to banks or to contexts. */
void collection_reopen(void);
Bool collection_is_in_region(const Thread *thread);
/* Otherwise its lines are counted in the banks of thread 0. */
Bool collection_has_own_bank(const Thread *thread);

/* Whether the current thread is in the benchmark, if a harness has one. */
Bool collection_is_in_benchmark(void);
/* While any thread's loop is counted, so are the threads that have none: they may do its work. */
void collection_time_thread(Bool is_counted);
/* How many have been counted since the program started. */
ULong collection_instructions(void);

void collection_toggle(void);
/* Puts every thread back to --collect-atstart. */
void collection_reset_toggles(void);
void collection_begin_region(const HChar *name);
void collection_end_region(const HChar *name);
/* A helper: whether the code that the top frame goes on with is in an inlined region. */
void collection_set_inlined_region(Guest *guest, UWord is_inside);
/* For a function with RULE_REGION or RULE_TOGGLE. */
void collection_cross_function(UInt rules, Bool entering);

#endif
