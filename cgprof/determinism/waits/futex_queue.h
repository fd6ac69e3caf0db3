/* The threads that wait on futexes of this process, oldest first. */
#ifndef CGPROF_DETERMINISM_WAITS_FUTEX_QUEUE_H
#define CGPROF_DETERMINISM_WAITS_FUTEX_QUEUE_H

#include "determinism/scheduler/tasks.h"

#define FUTEX_ANY_BITS 0xffffffffU

typedef struct FutexWaiter FutexWaiter;
struct FutexWaiter {
    Addr address;
    UInt bits;
    Bool wants_lock; /* of the kind with priority inheritance, which is handed to it */
    Bool is_woken;
    Addr later_lock; /* the one that it is to be moved to, or 0 */
    Task *task;
    FutexWaiter *next;
};

/* The waiters are one thread's. It waits until any of them is woken. */
WaitEnd futex_queue_wait(FutexWaiter *waiters, UInt count, const Wait *wait);
/* What a futex call returns when its wait ends so. */
Word futex_result_of(WaitEnd end);
/* The next after `waiter`, or the first if that is NULL. The address is 0 for any. */
FutexWaiter *futex_queue_next(const FutexWaiter *waiter, Addr address);
void futex_queue_wake_one(FutexWaiter *waiter);
/* Returns how many it has woken. As in the kernel, a limit below 1 is 1. */
Word futex_queue_wake(Addr address, Int limit, UInt bits);
/* The same for any bits, in the kernel if another process may wait there. */
Word futex_wake_anywhere(Addr address, Int limit);

/* Those on memory that is now shared wake, and wait again in the kernel. */
void futex_queue_on_fork_in_parent(void);
void futex_queue_on_fork_in_child(void);

#endif
