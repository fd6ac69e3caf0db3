/* Entering and leaving a function, with all that options and the heap attach to that. */
#ifndef CGPROF_RUNTIME_CALLS_ENTRY_H
#define CGPROF_RUNTIME_CALLS_ENTRY_H

#include "runtime/state/frames.h"

void entry_prune_contexts(void);

/* Makes edge->to the context that the edge leads to from the top frame. A crowded tree is pruned
 * here, and not between time slices, so that the result depends on the program alone. */
ALWAYS_INLINE void entry_find_context(Edge *edge)
{
    while (edge->from != running.top->context) {
        edge->from = running.top->context;
        edge->to = context_step(edge->from, edge->key);
        if (LIKELY(!contexts_are_crowded))
            return;
        entry_prune_contexts();
    }
}

/* Pushes a frame with FRAME_TAIL, FRAME_BINDER, both or neither. */
void entry_enter(Edge *edge, Addr sp, UInt flags, Bool counts_as_call);
/* Pushes the first frame of an empty stack, for code that runs with this stack pointer. */
void entry_enter_root(Addr ip, Addr sp);
/* `returned` is False if the frame is unwound. */
void entry_leave(Bool returned);
void entry_unwind_to(UInt depth);

/* The edge into the function that the process started in, or NULL. */
const Edge *entry_first_edge(void);

#endif
