/* Keeps the threads on one real core, which moves no count.
 *
 * The kernel would wake the next thread on an idle core. Waking that core, whose caches are cold,
 * takes several times as long as a change of threads on the same one. */
#ifndef CGPROF_DETERMINISM_SCHEDULER_PLACEMENT_H
#define CGPROF_DETERMINISM_SCHEDULER_PLACEMENT_H

#include "determinism/scheduler/tasks.h"

void placement_init(void);
/* Before the running thread wakes this one and sleeps. */
void placement_follow(Task *task);
/* Lets the kernel move it again: it runs for long, or makes a thread or a process. */
void placement_release(Task *task);

#endif
