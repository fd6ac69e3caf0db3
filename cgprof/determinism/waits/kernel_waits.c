#include "determinism/waits/kernel_waits.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/base/unpinned.h"
#include "determinism/scheduler/scheduler.h"
#include "determinism/time/children.h"
#include "determinism/time/outside.h"
#include "determinism/waits/descriptors.h"
#include "determinism/waits/timers.h"

enum {
    NO_HANG = 1,
    WAIT_FOR_PID = 1, /* waitid's P_PID */
    LOCK_WITHOUT_BLOCKING = 4
};

typedef struct {
    Bool is_on;
    KernelWait wait;
    Moment start;
    Long sleeps_before;
    struct vki_timespec real_limit; /* which the kernel gets in place of the program's */
} UnderWay;

static UnderWay *under_way(ThreadId tid)
{
    static UnderWay *by_tid;
    if (by_tid == NULL)
        by_tid = memory_new(VG_N_THREADS * sizeof *by_tid);
    return &by_tid[tid];
}

/* It tells a call that has blocked from one that was only slow on a busy machine. */
static Long count_sleeps(void)
{
    struct vki_rusage usage = {0};
    KERNEL(getrusage, VKI_RUSAGE_THREAD, (UWord)&usage);
    return usage.ru_nvcsw;
}

Word kernel_waits_make(const Call *call, KernelWait wait)
{
    UnderWay *state = under_way(call->tid);
    state->is_on = True;
    state->wait = wait;
    state->start = outside_moment();
    state->sleeps_before = count_sleeps();
    scheduler_enter_kernel(task_of(call->tid), wait.patience);
    if (!scheduler_runs_without(task_of(call->tid)))
        timers_lend(wait.patience);
    call_make(call);
    return CALL_ANSWERED;
}

Word kernel_waits_make_limited(const Call *call, KernelWait wait, UInt argument, LimitKind kind,
                               vki_clockid_t clock)
{
    Call moved = *call;
    if (deadline_read(call->arguments[argument], kind, clock, &wait.deadline) &&
        wait.deadline != NEVER && kind == LIMIT_READING) {
        struct vki_timespec *limit = &under_way(call->tid)->real_limit;
        *limit = timespec_of(clocks_real(clock) + clocks_until(wait.deadline));
        moved.arguments[argument] = (UWord)limit;
    }
    return kernel_waits_make(&moved, wait);
}

/* Opening a named pipe waits for its other end. That matters only to a timer or another thread. */
static Bool opens_pipe(const Call *call)
{
    const UWord *arguments = call->arguments;
    struct vki_stat status;
    const Bool is_at = call->syscall == SYSCALL_OPENAT;
    return (deadlines_first() != NULL || tasks_count() > 1) &&
           !(arguments[is_at + 1] & VKI_O_NONBLOCK) &&
           KERNEL(newfstatat, is_at ? arguments[0] : (UWord)VKI_AT_FDCWD, arguments[is_at],
                  (UWord)&status) == 0 &&
           VKI_S_ISFIFO(status.st_mode);
}

static Bool may_block(const Call *call)
{
    const UWord *arguments = call->arguments;
    switch (call->syscall) {
    case SYSCALL_FLOCK:
        return !(arguments[1] & LOCK_WITHOUT_BLOCKING);
    case SYSCALL_FCNTL:
        return (Int)arguments[1] == VKI_F_SETLKW || (Int)arguments[1] == VKI_F_OFD_SETLKW;
    case SYSCALL_OPEN:
    case SYSCALL_OPENAT:
        return opens_pipe(call);
    case SYSCALL_CONNECT:
    case SYSCALL_IO_URING_ENTER:
    case SYSCALL_MSGRCV:
    case SYSCALL_MSGSND:
    case SYSCALL_RECVMMSG:
    case SYSCALL_SEMOP:
    case SYSCALL_SENDMMSG:
    case SYSCALL_SPLICE:
    case SYSCALL_TEE:
    case SYSCALL_VMSPLICE:
        return True;
    default:
        return False;
    }
}

static Bool is_for_child(const Call *call)
{
    return call->syscall == SYSCALL_WAIT4 || call->syscall == SYSCALL_WAITID;
}

static Bool hangs_for_child(const Call *call)
{
    return is_for_child(call) &&
           !(call->arguments[call->syscall == SYSCALL_WAIT4 ? 2 : 3] & NO_HANG);
}

Word kernel_waits_answer(const Call *call)
{
    KernelWait wait = {.patience = PATIENCE_SHORT, .deadline = NEVER};
    switch (call->syscall) {
    case SYSCALL_IO_GETEVENTS:
        return kernel_waits_make_limited(call, wait, 4, LIMIT_LENGTH, VKI_CLOCK_MONOTONIC);
    case SYSCALL_SEMTIMEDOP:
        wait.ran_out = -VKI_EAGAIN;
        return kernel_waits_make_limited(call, wait, 3, LIMIT_LENGTH, VKI_CLOCK_MONOTONIC);
    case SYSCALL_MQ_TIMEDRECEIVE:
    case SYSCALL_MQ_TIMEDSEND:
        wait.ran_out = -LINUX_ETIMEDOUT;
        return kernel_waits_make_limited(call, wait, 4, LIMIT_READING, VKI_CLOCK_REALTIME);
    default:
        break;
    }
    if (hangs_for_child(call))
        wait.patience = PATIENCE_NONE;
    if (hangs_for_child(call) || may_block(call))
        return kernel_waits_make(call, wait);
    scheduler_enter_kernel(task_of(call->tid), PATIENCE_LONG);
    call_make(call);
    return CALL_ANSWERED;
}

/* Returns whether a child has brought its own virtual time. */
static Bool reap(const Call *call, Word result)
{
    const UWord *arguments = call->arguments;
    const Bool is_old = call->syscall == SYSCALL_WAIT4;
    const vki_siginfo_t *info = is_old ? NULL : client_readable(arguments[2], sizeof *info);
    const Int pid = is_old ? (Int)result : info != NULL ? info->_sifields._sigchld._pid : 0;
    const Bool is_for_one = is_old ? (Int)arguments[0] > 0 : (Int)arguments[0] == WAIT_FOR_PID;
    if (!hangs_for_child(call) || (!is_for_one && children_unreaped_count() > 1))
        unpinned_note(UNPINNED_CHILDREN);
    return pid > 0 && children_reap(pid);
}

static Bool receives(const Call *call)
{
    const Syscall syscall = call->syscall;
    if (syscall == SYSCALL_RECVMMSG || syscall == SYSCALL_SPLICE || syscall == SYSCALL_TEE)
        return descriptor_reach(call->arguments[0]) != REACH_OWN;
    return syscall == SYSCALL_MSGRCV || syscall == SYSCALL_MQ_TIMEDRECEIVE;
}

static void finish(ThreadId tid, Word result, Bool is_for_relative)
{
    UnderWay *state = under_way(tid);
    scheduler_leave_kernel(task_of(tid));
    timers_take_back();
    if (!state->is_on)
        return;
    state->is_on = False;
    if (state->wait.deadline != NEVER && result == state->wait.ran_out) {
        clocks_jump_to(state->wait.deadline);
        outside_time_has_passed(state->start);
    } else if (!state->wait.is_output && count_sleeps() != state->sleeps_before) {
        outside_ended_wait(state->start, state->wait.deadline, is_for_relative);
    }
}

void kernel_waits_after_call(const Call *call, Word result)
{
    const Bool has_child_ended = is_for_child(call) && result >= 0;
    if (result > 0 && receives(call))
        unpinned_note(UNPINNED_INPUT);
    finish(call->tid, result, has_child_ended ? reap(call, result) : outside_has_relatives());
}

void kernel_waits_abandon(ThreadId tid)
{
    finish(tid, -VKI_EINTR, outside_has_relatives());
}

void kernel_waits_forget(ThreadId tid)
{
    under_way(tid)->is_on = False;
}
