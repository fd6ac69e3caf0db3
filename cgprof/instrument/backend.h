/* The instrumentation decides what has to happen as a superblock runs, as a series of steps. A back
 * end lowers each step to statements. Whichever one does, every count must come out the same. */
#ifndef CGPROF_INSTRUMENT_BACKEND_H
#define CGPROF_INSTRUMENT_BACKEND_H

#include "model/counts/blocks.h"

typedef enum {
    /* Before a block that may fault: put execution_mark(block) in the registers' spare word. It
     * must be lowered to one statement, which is then moved to the start of the block. */
    STEP_MARK,
    /* After a block: count it, advance the clocks, clear the mark's low byte if `is_marked`, and
     * put its accesses through the caches in order. No load of the program's may move past this. */
    STEP_COUNT,
    /* The same for a block of one access and no instruction, but only if `guard` holds. */
    STEP_COUNT_IF,
    /* These two only let a back end predict where a return goes, and need not be lowered. */
    STEP_CALL,
    STEP_RETURN
} StepKind;

typedef struct {
    StepKind kind;
    Block *block;
    Bool is_marked;
    IRExpr *const *addresses; /* an atom for each of the block's accesses */
    IRExpr *guard;
    IRExpr *return_address; /* an atom, and at a call a constant */
} Step;

typedef struct {
    /* Can be NULL. Comes before any statement is copied, and may change those of `in`. */
    void (*start_superblock)(IRSB *in, const IRSB *out);
    /* Can be NULL. Comes before a block is interned and counted, and may group its accesses. */
    void (*plan_accesses)(Access *accesses, IRExpr *const *addresses, UInt count);
    /* Appends the step's statements. */
    void (*lower)(IRSB *out, const Step *step);
    /* Can be NULL. If not, then under --data=yes the back end has no D1, and puts the calls of
     * instrument/observing.h among its fetches. This does the rest for an access that missed. */
    void (*after_data_miss)(Block *block, UInt access, Addr address);
} Backend;

/* One that writes a processor's machine code. */
typedef struct {
    Backend backend;
    /* Comes before the caches are first reset. */
    void (*init)(void);
    /* Asked while instrumenting. Returns why it cannot work, or NULL. Once it has counted anything,
     * the answer stays NULL. */
    const HChar *(*obstacle)(void);
    void (*on_discard)(Addr address, VexGuestExtents extents);
    void (*on_start)(void);
    void (*before_syscall)(UInt number, const UWord *arguments);
} NativeBackend;

#endif
