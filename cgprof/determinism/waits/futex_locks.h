/* Futexes whose word names an owner: those with priority inheritance, and robust ones.
 *
 * Each function is given words that can be written. */
#ifndef CGPROF_DETERMINISM_WAITS_FUTEX_LOCKS_H
#define CGPROF_DETERMINISM_WAITS_FUTEX_LOCKS_H

#include "determinism/waits/futex_queue.h"

Word futex_lock(const Call *call, UInt *word, ULong deadline);
Word futex_try_lock(const Task *task, UInt *word);
Word futex_unlock(const Task *task, UInt *word);
/* Moves waiters to the lock, which the first gets if it is free. Returns how many. */
Word futex_requeue_to_lock(Addr from, UInt *word, Int more_limit);
/* Does what the kernel would for the locks of a thread that ends. */
void futex_locks_abandon(const Task *task);

#endif
