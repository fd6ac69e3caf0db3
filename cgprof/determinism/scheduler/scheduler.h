/* Decides which thread runs, from the program's own progress alone.
 *
 * One thread has the *turn*, and the others are parked. A turn ends when its slice of instructions
 * is used up, or when the thread spins, waits or ends. The next goes to the first thread in the
 * queue. If that is empty, the last thread keeps the turn and lets time pass (idle.h).
 *
 * Waits that the tool can do itself never reach the kernel, which would choose when they end. For
 * the rest, a thread enters the kernel with the turn. If it blocks there, the turn is taken from
 * it, and the thread is *away*. It joins the queue again at a real time, so the run is then
 * unpinned.
 *
 * All of this happens in the tool's wrapper of the core's handler of system calls, which
 * checkpoints reach too. There the thread's state is whole, and the core's lock may be released. */
#ifndef CGPROF_DETERMINISM_SCHEDULER_SCHEDULER_H
#define CGPROF_DETERMINISM_SCHEDULER_SCHEDULER_H

#include "determinism/scheduler/tasks.h"

void scheduler_on_create(ThreadId child);
/* Each of these three returns when the thread has the turn, or has to exit. */
void scheduler_on_thread_start(Task *task);
void scheduler_on_checkpoint(Task *task);
void scheduler_after_call(Task *task);
/* The thread that makes a new one may let that go first. */
void scheduler_after_clone(void);
/* So may one that has woken a waiter on a futex. */
void scheduler_after_wake(Task *waker);
/* Before translated code runs. */
void scheduler_on_resume(const Task *task);
void scheduler_on_exit(Task *task);
void scheduler_on_fork_in_child(Task *task);

/* Lets other threads run until the wait ends. */
WaitEnd scheduler_wait(const Wait *wait);

/* The running thread is about to make a system call. It is away if that blocks for longer than the
 * patience, in real time, and at once if that is 0. */
void scheduler_enter_kernel(Task *task, ULong patience);
void scheduler_leave_kernel(const Task *task);
/* Whether another thread is there to run the scheduler, and so the timers. */
Bool scheduler_runs_without(const Task *task);

#endif
