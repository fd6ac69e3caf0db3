#include "determinism/scheduler/parking.h"

#include "determinism/base/kernel.h"
#include "determinism/scheduler/placement.h"
#include "determinism/scheduler/signals.h"

#define WAKE_UP VG_(max_signal)

/* Returns whether the caller has to send the signal. */
static Bool claim(Task *task)
{
    const Bool is_needed = task != NULL && task->is_parked && !task->is_being_unparked;
    if (is_needed)
        task->is_being_unparked = True;
    return is_needed;
}

static void send_wake_up(Int system_id)
{
    KERNEL(tkill, system_id, WAKE_UP);
}

/* The time-out can be NULL. */
static Bool accept_wake_up(const struct vki_timespec *timeout)
{
    const SignalSet set = signal_set_of(WAKE_UP);
    return KERNEL(rt_sigtimedwait, (UWord)&set, 0, (UWord)timeout, sizeof set) == WAKE_UP;
}

/* The core leaves SIGSEGV and its kin unblocked, and would look for a system call to interrupt. */
static void leave_core(Task *task, vki_sigset_t *mask)
{
    VG_(sigprocmask)(VKI_SIG_SETMASK, &(vki_sigset_t){{~0UL}}, mask);
    task->is_parked = True;
    VG_(release_BigLock)(task->tid, VALGRIND_THREAD_IN_SYSCALL, "cgprof");
}

static void return_to_core(Task *task, const vki_sigset_t *mask, Bool has_accepted)
{
    VG_(acquire_BigLock)(task->tid, "cgprof");
    while (task->is_being_unparked && !has_accepted)
        has_accepted = accept_wake_up(NULL);
    task->is_parked = task->is_being_unparked = False;
    VG_(sigprocmask)(VKI_SIG_SETMASK, mask, NULL);
}

void parking_sleep(Task *task, Task *other, ULong period, Bool (*has_duty)(void))
{
    const Int other_id = claim(other) ? other->system_id : 0;
    const struct vki_timespec timeout = timespec_of(period);
    vki_sigset_t mask;
    Bool is_woken;
    if (other_id != 0)
        placement_follow(other);
    leave_core(task, &mask);
    if (other_id != 0)
        send_wake_up(other_id);
    do
        is_woken = accept_wake_up(&timeout);
    while (!is_woken && !has_duty());
    return_to_core(task, &mask, is_woken);
}

Bool parking_poll(Task *task, struct vki_pollfd *files, UWord count, SignalSet signals,
                  ULong timeout)
{
    signals |= signal_set_of(WAKE_UP);
    const Word fd = KERNEL(signalfd4, -1, (UWord)&signals, sizeof signals, VALGRIND_O_CLOEXEC);
    files[count] = (struct vki_pollfd){.fd = (Int)fd, .events = VKI_POLLIN};
    vki_sigset_t mask;
    leave_core(task, &mask);
    kernel_poll(files, count + 1, timeout);
    return_to_core(task, &mask, False);
    KERNEL(close, fd);
    return files[count].revents != 0;
}

void parking_wake(Task *task)
{
    if (claim(task))
        send_wake_up(task->system_id);
}
