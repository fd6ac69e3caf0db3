#include "determinism/scheduler/signals.h"

#include "determinism/base/kernel.h"
#include "determinism/base/unpinned.h"

#define FAULTS                                                                                     \
    (signal_set_of(VKI_SIGSEGV) | signal_set_of(VKI_SIGBUS) | signal_set_of(VKI_SIGFPE) |          \
     signal_set_of(VKI_SIGILL) | signal_set_of(VKI_SIGTRAP) | signal_set_of(VKI_SIGSYS))
#define HARMLESS                                                                                   \
    (signal_set_of(VKI_SIGCHLD) | signal_set_of(VKI_SIGCONT) | signal_set_of(VKI_SIGURG) |         \
     signal_set_of(VKI_SIGWINCH))
#define OF_THREAD_LIBRARY (signal_set_of(VKI_SIGRTMIN) | signal_set_of(VKI_SIGRTMIN + 1))
#define OF_CORE signal_set_of(VG_(max_signal))

enum {
    FROM_KERNEL = 0x80,
    STATUS_SIZE = 4096
};

static ULong expected[_VKI_NSIG + 1]; /* sent from inside, and not yet received */
static ULong handlers_entered;

SignalSet signals_mask(const Task *task)
{
    vki_sigset_t mask;
    VG_(do_sys_sigprocmask)(task->tid, VKI_SIG_SETMASK, NULL, &mask);
    return mask.sig[0];
}

static void set_mask(const Task *task, SignalSet mask)
{
    VG_(do_sys_sigprocmask)(task->tid, VKI_SIG_SETMASK, &(vki_sigset_t){{mask}}, NULL);
}

static vki_sigaction_fromK_t action_of(Int signal)
{
    vki_sigaction_fromK_t action = {0};
    VG_(do_sys_sigaction)(signal, NULL, &action);
    return action;
}

static Bool is_ignored(Int signal)
{
    __vki_signalfn_t *const handler = action_of(signal).ksa_handler;
    return handler == VKI_SIG_IGN || (handler == VKI_SIG_DFL && (signal_set_of(signal) & HARMLESS));
}

static SignalSet awaited_by(const Task *task)
{
    return task->state == TASK_WAITING ? task->wait->awaited : 0;
}

static SignalSet accepted_by(const Task *task)
{
    return (~signals_mask(task) | awaited_by(task)) & ~OF_CORE;
}

SignalSet signals_accepted(void)
{
    SignalSet accepted = 0;
    for (const Task *task = tasks_first(); task != NULL; task = task->next)
        accepted |= task->state != TASK_AWAY ? accepted_by(task) : 0;
    return accepted;
}

Bool signals_may_be_handled(void)
{
    const SignalSet candidates = signals_accepted() & ~FAULTS & ~OF_THREAD_LIBRARY;
    for (Int signal = 1; signal < VG_(max_signal); signal++) {
        __vki_signalfn_t *const handler = action_of(signal).ksa_handler;
        if ((candidates & signal_set_of(signal)) && handler != VKI_SIG_DFL &&
            handler != VKI_SIG_IGN)
            return True;
    }
    return False;
}

Task *signals_find_taker(Int signal)
{
    Task *task = tasks_first();
    while (task != NULL && !(accepted_by(task) & signal_set_of(signal)))
        task = task->next;
    return task;
}

/* For the process, or for the thread that asks. */
static SignalSet pending_here(void)
{
    SignalSet pending = 0;
    KERNEL(rt_sigpending, (UWord)&pending, sizeof pending);
    return pending & ~OF_CORE;
}

void signals_start_wait(Task *task)
{
    if (task->wait->mask == NULL)
        return;
    task->mask_before_wait = signals_mask(task);
    set_mask(task, *task->wait->mask);
    task->is_signalled |= (pending_here() & ~signals_mask(task)) != 0;
}

void signals_end_wait(const Task *task)
{
    if (task->wait->mask != NULL)
        set_mask(task, task->mask_before_wait);
}

/* A line of the thread's status in /proc. The set is empty if there is no such line. */
static SignalSet set_in_status(const Task *task, const HChar *label)
{
    static HChar status[STATUS_SIZE];
    HChar path[sizeof "/proc/self/task/2147483647/status"];
    VG_(sprintf)(path, "/proc/self/task/%d/status", task->system_id);
    kernel_read_file(path, status, sizeof status);
    const HChar *line = VG_(strstr)(status, label);
    return line != NULL ? VG_(strtoull16)(line + VG_(strlen)(label), NULL) : 0;
}

Bool signals_show_core_runs(const Task *task)
{
    return (set_in_status(task, "SigBlk:") & OF_CORE) != 0;
}

Bool signals_is_pending(const Task *target, Int signal)
{
    if (pending_here() & signal_set_of(signal))
        return True;
    if (target == NULL || target->tid == VG_(get_running_tid)())
        return False;
    return (set_in_status(target, "SigPnd:") & signal_set_of(signal)) != 0;
}

void signals_mark(Task *task)
{
    task->is_signalled = True;
    if (task->state == TASK_WAITING)
        tasks_enqueue(task);
}

void signals_expect(Task *target, Int signal)
{
    if (signal < 1 || signal > _VKI_NSIG)
        return;
    expected[signal] += !is_ignored(signal);
    if (target != NULL)
        signals_mark(target);
}

static Word send(const Task *target, const vki_siginfo_t *info)
{
    return target != NULL ? KERNEL(rt_tgsigqueueinfo, VG_(getpid)(), target->system_id,
                                   info->si_signo, (UWord)info)
                          : KERNEL(rt_sigqueueinfo, VG_(getpid)(), info->si_signo, (UWord)info);
}

void signals_raise(Task *target, vki_siginfo_t info)
{
    signals_expect(target, info.si_signo);
    /* A thread may speak in the kernel's name only to itself. */
    const Int receiver = target != NULL ? target->system_id : VG_(getpid)();
    if (info.si_code != LINUX_SI_TIMER)
        info.si_code = receiver == VG_(gettid)() ? FROM_KERNEL : LINUX_SI_TIMER;
    send(target, &info);
}

Bool signals_route(void)
{
    Bool has_marked = False;
    for (SignalSet pending = pending_here(); pending != 0; pending &= pending - 1) {
        const Int signal = __builtin_ctzll(pending) + 1;
        const SignalSet set = signal_set_of(signal);
        Task *taker = signals_find_taker(signal);
        if (taker == NULL || taker->state == TASK_AWAY)
            continue;
        if (is_ignored(signal) && !(awaited_by(taker) & set)) {
            KERNEL(rt_sigtimedwait, (UWord)&set, 0, (UWord) & (struct vki_timespec){0}, sizeof set);
        } else {
            signals_mark(taker);
            has_marked = True;
        }
    }
    return has_marked;
}

/* The thread has the turn, so it does not join the queue. */
static void end_own_wait(Task *task, WaitEnd end)
{
    deadline_cancel(&task->deadline);
    task->state = TASK_READY;
    task->wait_end = end;
}

void signals_take(Task *task)
{
    if (!task->is_signalled)
        return;
    if (pending_here() & awaited_by(task)) {
        end_own_wait(task, WAIT_WOKEN);
        return;
    }
    task->is_signalled = False;
    /* Each poll takes one. After a handler the core looks for the next by itself. */
    const ULong handlers_before = handlers_entered;
    do
        VG_(poll_signals)(task->tid);
    while (handlers_entered == handlers_before && !VG_(is_exiting)(task->tid) &&
           (pending_here() & ~signals_mask(task)));
    /* A signalfd is ready only for the thread that the signal is for. */
    if (task->state == TASK_WAITING && task->wait->file_count > 0)
        end_own_wait(task, WAIT_WOKEN);
}

void signals_note_received(Int signal)
{
    if (expected[signal] > 0)
        expected[signal]--;
    else if (!(signal_set_of(signal) & FAULTS))
        unpinned_note(signal == VKI_SIGCHLD ? UNPINNED_CHILDREN : UNPINNED_SIGNALS);
}

void signals_before_handler(Task *task, Int signal)
{
    handlers_entered++;
    signals_note_received(signal);
    if (task->state != TASK_WAITING)
        return;
    const Wait *wait = task->wait;
    signals_end_wait(task);
    if (wait->partial_result != 0)
        call_set_result(task->tid, wait->partial_result);
    else if (wait->restart == RESTART_ALWAYS ||
             (wait->restart == RESTART_IF_ASKED && (action_of(signal).sa_flags & VKI_SA_RESTART)))
        call_restart(task->tid);
    else
        call_set_result(task->tid, -VKI_EINTR);
    end_own_wait(task, WAIT_INTERRUPTED);
}
