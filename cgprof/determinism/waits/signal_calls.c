#include "determinism/waits/signal_calls.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/pins/ids.h"
#include "determinism/scheduler/scheduler.h"
#include "determinism/scheduler/signals.h"
#include "determinism/waits/descriptors.h"

/* What a signalfd gives for each signal. */
typedef struct {
    Int signal, error, code, pid, user, fd, timer, band, overruns, rest[23];
} SignalRecord;

void signal_calls_pin_info(Addr address)
{
    vki_siginfo_t *info = client_writable(address, sizeof *info);
    if (info == NULL)
        return;
    const Bool is_of_child = info->si_signo == VKI_SIGCHLD && info->si_code > VKI_SI_USER;
    if (info->si_code == LINUX_SI_TIMER)
        info->_sifields._timer._overrun = timer_take_overruns(info->_sifields._timer._tid);
    else if (info->si_code <= VKI_SI_USER || is_of_child)
        info->_sifields._kill._pid = ids_visible(info->_sifields._kill._pid);
    if (is_of_child)
        info->_sifields._sigchld._utime = info->_sifields._sigchld._stime = 0;
}

/* The mask can be NULL. */
static Word await_handler(const Call *call, const SignalSet *mask)
{
    scheduler_wait(&(Wait){call, NEVER, .mask = mask, .is_for_outside = True});
    return CALL_ANSWERED;
}

static Word await_signal(const Call *call)
{
    const UWord *arguments = call->arguments;
    const SignalSet *set = client_readable(arguments[0], sizeof *set);
    Wait wait = {.call = call, .is_for_outside = True};
    if (set == NULL ||
        !deadline_read(arguments[2], LIMIT_LENGTH, VKI_CLOCK_MONOTONIC, &wait.deadline))
        return CALL_UNANSWERED;
    wait.awaited = *set & ~signal_set_of(VG_(max_signal));
    for (WaitEnd end = WAIT_WOKEN; end != WAIT_INTERRUPTED; end = scheduler_wait(&wait)) {
        const Word result = KERNEL(rt_sigtimedwait, (UWord)&wait.awaited, arguments[1],
                                   (UWord) & (struct vki_timespec){0}, arguments[3]);
        if (result > 0) {
            signals_note_received((Int)result);
            signal_calls_pin_info(arguments[1]);
        }
        if (result != -VKI_EAGAIN || end == WAIT_TIMED_OUT)
            return result;
    }
    return CALL_ANSWERED;
}

static void expect_for_thread(UWord system_id, UWord signal)
{
    Task *target = task_of_system_id((Int)system_id);
    if (target != NULL)
        signals_expect(target, (Int)signal);
}

/* A negative id, or 0, is a group that the process may well be in. */
static void expect_for_process(Int pid, Int signal)
{
    if (signal > 0 && signal <= _VKI_NSIG && (pid <= 0 || pid == VG_(getpid)()))
        signals_expect(signals_find_taker(signal), signal);
}

Word signal_calls_answer(const Call *call)
{
    const UWord *arguments = call->arguments;
    switch (call->syscall) {
    case SYSCALL_PAUSE:
        return await_handler(call, NULL);
    case SYSCALL_RT_SIGSUSPEND: {
        const SignalSet *mask = client_readable(arguments[0], sizeof *mask);
        return mask != NULL && arguments[1] == sizeof *mask ? await_handler(call, mask)
                                                            : CALL_UNANSWERED;
    }
    case SYSCALL_RT_SIGTIMEDWAIT:
        return await_signal(call);
    case SYSCALL_KILL:
    case SYSCALL_RT_SIGQUEUEINFO:
        expect_for_process((Int)arguments[0], (Int)arguments[1]);
        return CALL_UNANSWERED;
    case SYSCALL_TKILL:
        expect_for_thread(arguments[0], arguments[1]);
        return CALL_UNANSWERED;
    case SYSCALL_TGKILL:
    case SYSCALL_RT_TGSIGQUEUEINFO:
        expect_for_thread(arguments[1], arguments[2]);
        return CALL_UNANSWERED;
    default:
        return CALL_UNANSWERED;
    }
}

void signal_calls_after_call(const Call *call, UWord result)
{
    if (call->syscall == SYSCALL_WAITID)
        signal_calls_pin_info(call->arguments[2]);
    if (call->syscall != SYSCALL_READ ||
        descriptor_get(call->arguments[0])->kind != DESCRIPTOR_SIGNALS)
        return;
    SignalRecord *records = (SignalRecord *)call->arguments[1];
    for (SignalRecord *record = records; record < records + result / sizeof *record; record++) {
        signals_note_received(record->signal);
        record->pid = ids_visible(record->pid);
        if (record->code == LINUX_SI_TIMER)
            record->overruns = timer_take_overruns(record->timer);
    }
}
