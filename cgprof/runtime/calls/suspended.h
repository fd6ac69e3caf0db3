/* The stacks of coroutines that are not running. Any thread can resume one.
 *
 * Nothing tells that a coroutine has ended, so a stack stays until another starts at its address.
 */
#ifndef CGPROF_RUNTIME_CALLS_SUSPENDED_H
#define CGPROF_RUNTIME_CALLS_SUSPENDED_H

#include "runtime/state/frames.h"

/* Takes a closed stack whose `low` is set. Deletes it if it is empty, and any that it replaces,
 * unless that one may have been copied away. */
void suspended_add(Stack *stack);
/* Gives the stack back to the caller. */
void suspended_resume(Stack *stack);
/* The one with the highest `low` that is at most `sp`, or NULL. */
Stack *suspended_below(Addr sp);
/* One for which stack_has_moved_to() holds, or NULL. */
Stack *suspended_find_moved(Addr target, Addr sp);
void suspended_clear(void);

#endif
