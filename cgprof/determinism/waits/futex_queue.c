#include "determinism/waits/futex_queue.h"

#include "determinism/base/kernel.h"
#include "determinism/base/shared_memory.h"
#include "determinism/scheduler/scheduler.h"

static FutexWaiter *first; /* each lies on the tool's stack of its thread */

static FutexWaiter **link_to(const FutexWaiter *waiter)
{
    FutexWaiter **link = &first;
    while (*link != waiter)
        link = &(*link)->next;
    return link;
}

WaitEnd futex_queue_wait(FutexWaiter *waiters, UInt count, const Wait *wait)
{
    for (UInt i = 0; i < count; i++) {
        waiters[i].task = task_of(wait->call->tid);
        waiters[i].next = NULL;
        *link_to(NULL) = &waiters[i];
    }
    const WaitEnd end = scheduler_wait(wait);
    for (UInt i = 0; i < count; i++)
        *link_to(&waiters[i]) = waiters[i].next;
    return end;
}

Word futex_result_of(WaitEnd end)
{
    return end == WAIT_WOKEN ? 0 : end == WAIT_TIMED_OUT ? -LINUX_ETIMEDOUT : CALL_ANSWERED;
}

FutexWaiter *futex_queue_next(const FutexWaiter *waiter, Addr address)
{
    FutexWaiter *next = waiter != NULL ? waiter->next : first;
    while (next != NULL &&
           (next->task->state != TASK_WAITING || (address != 0 && next->address != address)))
        next = next->next;
    return next;
}

void futex_queue_wake_one(FutexWaiter *waiter)
{
    waiter->is_woken = True;
    tasks_wake(waiter->task, WAIT_WOKEN);
}

Word futex_queue_wake(Addr address, Int limit, UInt bits)
{
    Word count = 0;
    for (FutexWaiter *waiter = NULL; address != 0 && count < VG_MAX(limit, 1) &&
                                     (waiter = futex_queue_next(waiter, address)) != NULL;) {
        if ((waiter->bits & bits) && !waiter->wants_lock) {
            futex_queue_wake_one(waiter);
            count++;
        }
    }
    return count;
}

Word futex_wake_anywhere(Addr address, Int limit)
{
    return shared_memory_reaches_outside(address)
               ? KERNEL(futex, address, VKI_FUTEX_WAKE, limit)
               : futex_queue_wake(address, limit, FUTEX_ANY_BITS);
}

void futex_queue_on_fork_in_parent(void)
{
    for (FutexWaiter *waiter = NULL; (waiter = futex_queue_next(waiter, 0)) != NULL;) {
        if (shared_memory_reaches_outside(waiter->address) && !waiter->wants_lock)
            futex_queue_wake_one(waiter);
    }
}

void futex_queue_on_fork_in_child(void)
{
    first = NULL;
}
