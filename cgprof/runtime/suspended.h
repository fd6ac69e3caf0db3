/* The stacks of coroutines that are not running. Any thread can resume one.
 *
 * Nothing tells that a coroutine has ended, so a stack stays until another starts at its address.
 */
#ifndef CGPROF_RUNTIME_SUSPENDED_H
#define CGPROF_RUNTIME_SUSPENDED_H

#include "runtime/frames.h"

/* Takes a closed stack whose `low` is set. Deletes it if it is empty, and any that it replaces. */
void suspended_add(Stack *stack);
void suspended_remove(const Stack *stack);
/* The one with the highest `low` that is at most `sp`, or NULL. */
Stack *suspended_below(Addr sp);
void suspended_clear(void);

#endif
