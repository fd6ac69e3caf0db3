/* What runtime/heap/ keeps with each stack. */
#ifndef CGPROF_RUNTIME_STATE_HEAP_CALLS_H
#define CGPROF_RUNTIME_STATE_HEAP_CALLS_H

#include "model/counts/sites.h"

typedef struct {
    ULong size;
    ULong birth; /* by the Ir clock */
    UInt site;   /* see ledger_site() */
} HeapBlock;

/* An allocation function's arguments, kept until it returns. */
typedef struct PendingAllocation {
    const Allocator *allocator; /* NULL outside of one */
    Bool is_out_of_memory;
    Site *site;
    ULong size;
    Addr old_address; /* of the block to free or resize; 0 for none */
    Addr result_address;
    HeapBlock old;
    ULong start;                     /* by the Ir clock */
    struct PendingAllocation *outer; /* which is out of memory, and waits for this one */
} PendingAllocation;

/* The allocation functions that run on one stack. See runtime/heap/heap.h. */
typedef struct {
    PendingAllocation native, front;
    UInt front_caller;        /* the depth of the frame that called it */
    Bool front_has_delegated; /* to another allocator */
    Addr latest_block;        /* that this stack allocated */
} HeapCalls;

#endif
