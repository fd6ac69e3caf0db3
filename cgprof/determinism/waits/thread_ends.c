#include "determinism/waits/thread_ends.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/waits/futex_locks.h"
#include "determinism/waits/futex_queue.h"

static Int *is_ending; /* by thread id; the kernel clears and wakes it */

void thread_ends_after_call(const Call *call, UWord result)
{
    const UWord *arguments = call->arguments;
    if (call->syscall == SYSCALL_SET_TID_ADDRESS)
        task_of(call->tid)->id_word = arguments[0];
    if (call->syscall != SYSCALL_CLONE || !(arguments[0] & VKI_CLONE_CHILD_CLEARTID))
        return;
    Task *child = result == 0 ? task_of(call->tid) : task_of_system_id((Int)result);
    if (child != NULL)
        child->id_word = arguments[ARCH_CLONE_CHILD_ID_ARGUMENT];
}

void thread_ends_announce(const Task *task)
{
    if (is_ending == NULL)
        is_ending = memory_new(VG_N_THREADS * sizeof *is_ending);
    futex_locks_abandon(task);
    is_ending[task->tid] = True;
    KERNEL(set_tid_address, (UWord)&is_ending[task->tid]);
    client_store(task->id_word, &(Int){0}, sizeof(Int));
    futex_wake_anywhere(task->id_word, 1);
}

void thread_ends_await(void)
{
    for (ThreadId tid = 1; is_ending != NULL && tid < VG_N_THREADS; tid++) {
        while (__atomic_load_n(&is_ending[tid], __ATOMIC_ACQUIRE))
            KERNEL(futex, (UWord)&is_ending[tid], VKI_FUTEX_WAIT, True);
    }
}

void thread_ends_on_fork_in_child(void)
{
    VG_(free)(is_ending);
    is_ending = NULL;
}
