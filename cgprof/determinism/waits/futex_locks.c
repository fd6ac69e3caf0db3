#include "determinism/waits/futex_locks.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/pins/ids.h"

#define HAS_WAITERS 0x80000000U
#define OWNER_DIED 0x40000000U
#define OWNER_MASK 0x3fffffffU

enum {
    LONGEST_ROBUST_LIST = 2048,
    ENTRY_HAS_INHERITANCE = 1 /* in its address */
};

static UInt id_of(const Task *task)
{
    return ids_visible(task->system_id);
}

static FutexWaiter *first_waiter(const UInt *word)
{
    FutexWaiter *waiter = futex_queue_next(NULL, (Addr)word);
    while (waiter != NULL && !waiter->wants_lock)
        waiter = futex_queue_next(waiter, (Addr)word);
    return waiter;
}

Word futex_try_lock(const Task *task, UInt *word)
{
    const UInt owner = *word & OWNER_MASK;
    if (owner == id_of(task))
        return -LINUX_EDEADLK;
    if (owner != 0)
        return task_of_system_id(ids_real((Int)owner)) != NULL ? -VKI_EAGAIN : -VKI_ESRCH;
    *word = id_of(task) | (*word & OWNER_DIED) | (first_waiter(word) != NULL ? HAS_WAITERS : 0);
    return 0;
}

Word futex_lock(const Call *call, UInt *word, ULong deadline)
{
    const Word result = futex_try_lock(task_of(call->tid), word);
    if (result != -VKI_EAGAIN)
        return result;
    *word |= HAS_WAITERS;
    FutexWaiter waiter = {(Addr)word, FUTEX_ANY_BITS, .wants_lock = True};
    return futex_result_of(
        futex_queue_wait(&waiter, 1, &(Wait){call, deadline, .restart = RESTART_ALWAYS}));
}

/* Returns whether there was a waiter to give it to. */
static Bool hand_on(UInt *word, UInt marks)
{
    FutexWaiter *waiter = first_waiter(word);
    if (waiter == NULL)
        return False;
    *word = id_of(waiter->task) | HAS_WAITERS | marks;
    futex_queue_wake_one(waiter);
    return True;
}

Word futex_unlock(const Task *task, UInt *word)
{
    if ((*word & OWNER_MASK) != id_of(task))
        return -VKI_EPERM;
    if (!hand_on(word, 0))
        *word = 0;
    return 0;
}

Word futex_requeue_to_lock(Addr from, UInt *word, Int more_limit)
{
    Word count = 0;
    for (FutexWaiter *waiter = NULL;
         count <= more_limit && (waiter = futex_queue_next(waiter, from)) != NULL; count++) {
        if (waiter->later_lock != (Addr)word)
            return -VKI_EINVAL;
        waiter->address = (Addr)word;
        waiter->wants_lock = True;
        if ((*word & OWNER_MASK) == 0)
            hand_on(word, *word & OWNER_DIED);
        *word |= HAS_WAITERS;
    }
    return count;
}

static void abandon_robust(const Task *task, Addr entry, Word offset)
{
    UInt *word = client_writable((entry & ~(Addr)ENTRY_HAS_INHERITANCE) + offset, sizeof *word);
    if (word == NULL || (*word & OWNER_MASK) != id_of(task))
        return;
    /* Another process may be adding its mark at this moment. */
    __atomic_fetch_or(word, OWNER_DIED, __ATOMIC_SEQ_CST);
    const UInt before = __atomic_fetch_and(word, ~OWNER_MASK, __ATOMIC_SEQ_CST);
    if ((before & HAS_WAITERS) && !(entry & ENTRY_HAS_INHERITANCE))
        futex_wake_anywhere((Addr)word, 1);
}

static void abandon_robust_list(const Task *task)
{
    Addr address = 0;
    KERNEL(get_robust_list, 0, (UWord)&address, (UWord) & (SizeT){0});
    const struct vki_robust_list_head *head = client_readable(address, sizeof *head);
    if (head == NULL)
        return;
    Addr entry = (Addr)head->list.next;
    for (UInt i = 0; i < LONGEST_ROBUST_LIST && entry != address; i++) {
        const Addr *next = client_readable(entry & ~(Addr)ENTRY_HAS_INHERITANCE, sizeof *next);
        if (next == NULL)
            break;
        abandon_robust(task, entry, head->futex_offset);
        entry = *next;
    }
    if (head->list_op_pending != NULL)
        abandon_robust(task, (Addr)head->list_op_pending, head->futex_offset);
    /* By the time that the kernel would walk the list, its memory may have another use. */
    KERNEL(set_robust_list, 0, sizeof *head);
}

void futex_locks_abandon(const Task *task)
{
    for (FutexWaiter *waiter = NULL; (waiter = futex_queue_next(waiter, 0)) != NULL;) {
        UInt *word = waiter->wants_lock ? client_writable(waiter->address, sizeof *word) : NULL;
        if (word != NULL && (*word & OWNER_MASK) == id_of(task))
            hand_on(word, OWNER_DIED);
    }
    abandon_robust_list(task);
}
