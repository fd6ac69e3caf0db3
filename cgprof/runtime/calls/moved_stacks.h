/* Go and some other runtimes grow or shrink a coroutine's stack by copying it. Nothing announces
 * that. It shows when the innermost call ends with another stack pointer than it began with, and
 * the memory above that holds all of the shadow stack's return addresses, at the same distances. */
#ifndef CGPROF_RUNTIME_CALLS_MOVED_STACKS_H
#define CGPROF_RUNTIME_CALLS_MOVED_STACKS_H

#include "runtime/state/frames.h"

/* Where the innermost call returns to; 0 if there is none. */
static inline Addr stack_resume_address(const Stack *stack)
{
    return frame_of_call(stack_top(stack))->edge->return_address;
}

/* Whether going to `target` with this stack pointer ends the innermost call, in its old place. */
Bool stack_resumes_at(const Stack *stack, Addr target, Addr sp);
/* Whether it does so in a copy. Takes one step for each frame that matches. */
Bool stack_has_moved_to(const Stack *stack, Addr target, Addr sp);
void stack_follow_move(Stack *stack, Addr sp);

/* Whether any stack of this program has moved. */
Bool stacks_can_move(void);

#endif
