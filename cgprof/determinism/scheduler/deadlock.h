/* Reports that every thread waits for another. */
#ifndef CGPROF_DETERMINISM_SCHEDULER_DEADLOCK_H
#define CGPROF_DETERMINISM_SCHEDULER_DEADLOCK_H

#include "determinism/scheduler/tasks.h"

/* Prints each thread's stack, once. If nothing could ever help the process, it is killed. */
void deadlock_report(const Task *holder);

#endif
