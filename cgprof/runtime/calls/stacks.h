/* Transfers that are no plain call or return: longjmp, exceptions, coroutines and signals.
 *
 * One rule finds where they land. Control that arrives in the middle of a function belongs to the
 * frame that holds the stack pointer, if that frame is of the same function. The running stack is
 * tried first, then those it interrupted, then the suspended ones. A stack that the
 * runtime has copied elsewhere is known by its return addresses: see runtime/calls/moved_stacks.h.
 */
#ifndef CGPROF_RUNTIME_CALLS_STACKS_H
#define CGPROF_RUNTIME_CALLS_STACKS_H

#include "runtime/state/frames.h"

/* A helper: the program gives the stack pointer a value that does not derive from the old one. */
void stacks_pointer_replaced(Addr old_sp, Addr new_sp);

typedef enum {
    ARRIVAL_JUMP,
    ARRIVAL_RETURN, /* to somewhere else than the top frame's call */
    ARRIVAL_SIGRETURN
} Arrival;

/* Takes the real stack pointer. Returns NULL, or else what is left to do is a tail call from this
 * site in the top frame. */
Site *stacks_arrive(const Edge *edge, Addr sp, Arrival arrival);
/* Whether a return ends this call although it leaves the stack pointer a little off, as one does
 * that removes its arguments. */
Bool stacks_accept_return(const Frame *call, Addr target, Addr sp);

/* Drops frames that the call overwrites. Returns the old stack pointer if the call is the first on
 * other memory, and else 0. */
Addr stacks_prepare_call(const Function *caller, Addr sp);

/* Says so of the top frame, once that call has pushed it. */
void stacks_mark_boundary(Addr left_sp);

void stacks_enter_handler(Addr interrupted_sp);
void stacks_leave_handler(void);

#endif
