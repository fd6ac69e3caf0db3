/* Does for a thread that ends what the kernel would do a little later, at a real time. */
#ifndef CGPROF_DETERMINISM_WAITS_THREAD_ENDS_H
#define CGPROF_DETERMINISM_WAITS_THREAD_ENDS_H

#include "determinism/scheduler/tasks.h"

/* After a call that succeeded. */
void thread_ends_after_call(const Call *call, UWord result);
/* In the thread itself: releases its locks, and wakes whoever joins it. */
void thread_ends_announce(const Task *task);
/* Waits until the kernel is done with them all. Whether the core can reuse a thread's memory, and
 * so where later mappings lie, then does not depend on time. */
void thread_ends_await(void);
void thread_ends_on_fork_in_child(void);

#endif
