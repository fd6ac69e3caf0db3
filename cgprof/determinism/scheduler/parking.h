/* Lets a thread sleep inside the tool, without the core's lock.
 *
 * To the core a parked thread is in a system call. It sleeps until the core's private signal comes,
 * which is also how the core ends it when the process exits. Any other code would take that signal
 * as an order to die, so each one that is sent from here is accepted here. */
#ifndef CGPROF_DETERMINISM_SCHEDULER_PARKING_H
#define CGPROF_DETERMINISM_SCHEDULER_PARKING_H

#include "determinism/scheduler/tasks.h"

/* Wakes the other task, which can be NULL, once the lock is free. Sleeps until it is woken itself,
 * or until `has_duty` holds. That is asked after each period, without the lock. */
void parking_sleep(Task *task, Task *other, ULong period, Bool (*has_duty)(void));
/* Sleeps until it is woken, the time is out, one of the signals is pending or a file is ready.
 * The array of files needs room for one more. Returns whether it was woken or a signal is pending.
 */
Bool parking_poll(Task *task, struct vki_pollfd *files, UWord count, SignalSet signals,
                  ULong timeout);
/* Does nothing unless the task is parked. */
void parking_wake(Task *task);

#endif
