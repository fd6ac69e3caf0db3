/* What happens between turns: waits that can end do so, and if none can, time passes.
 *
 * Virtual time jumps to the first deadline, but only when that has also come on the real clock.
 * Other processes live by the real clock, and a program may sleep to give them time. */
#ifndef CGPROF_DETERMINISM_SCHEDULER_IDLE_H
#define CGPROF_DETERMINISM_SCHEDULER_IDLE_H

#include "determinism/scheduler/tasks.h"

/* Ends each wait whose deadline has come or whose file is ready, and passes signals on. */
void idle_look_around(void);
/* No thread can run, or those that can are stuck. Returns when that may have changed. */
void idle_wait(Task *holder);

#endif
