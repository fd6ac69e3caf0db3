/* The helpers that translated code calls for a call, or a jump out of a function. Each has a fast
 * path for the plain case, and hands everything else to entry.c and stacks.c. */
#ifndef CGPROF_RUNTIME_CALLS_CALLS_H
#define CGPROF_RUNTIME_CALLS_CALLS_H

#include "runtime/calls/stacks.h"

typedef struct {
    void (*call)(Guest *guest, Edge *edge);
    void (*call_indirect)(Guest *guest, Site *site, Addr target);
    void (*jump)(Guest *guest, Edge *edge);
    void (*jump_indirect)(Guest *guest, Site *site, Addr target);
    void (*leave_stub)(Guest *guest, Block *block, Addr target, UWord block_slot);
    void (*enter_binder)(Guest *guest, Block *block, Addr target);
} CallHelpers;

/* They come in two builds, for one running clock and for all. */
const CallHelpers *calls_helpers(void);

/* Its slots are ready to be counted in. */
Edge *calls_edge_to(Site *site, Addr target);
/* Goes to the frame that owns the stack pointer, or else makes a tail call with these flags. */
void calls_jump_slowly(Edge *edge, Addr sp, UInt flags, Arrival arrival);
/* Other functions have come to this range, which has shown only now that `address` is about to run.
 */
void calls_follow_new_code(Range replaced, Addr address);

/* A signal handler has returned to another place than it interrupted. */
void calls_redirect(Addr ip, Addr sp);

#endif
