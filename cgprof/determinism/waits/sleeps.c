#include "determinism/waits/sleeps.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/scheduler/scheduler.h"

enum {
    CLOCK_BOOTTIME = 7,
    CLOCK_TAI = 11
};

static Word sleep_until(const Call *call, vki_clockid_t clock, LimitKind kind, Addr request,
                        Addr remainder)
{
    Wait wait = {.call = call};
    const Bool can_sleep = clock == VKI_CLOCK_REALTIME || clock == VKI_CLOCK_MONOTONIC ||
                           clock == CLOCK_BOOTTIME || clock == CLOCK_TAI;
    if (!can_sleep || request == 0 || !deadline_read(request, kind, clock, &wait.deadline))
        return CALL_UNANSWERED;
    if (scheduler_wait(&wait) != WAIT_INTERRUPTED)
        return 0;
    const struct vki_timespec left = timespec_of(clocks_until(wait.deadline));
    if (kind == LIMIT_LENGTH)
        client_store(remainder, &left, sizeof left);
    return CALL_ANSWERED;
}

Word sleeps_answer(const Call *call)
{
    const UWord *arguments = call->arguments;
    switch (call->syscall) {
    case SYSCALL_NANOSLEEP:
        return sleep_until(call, VKI_CLOCK_MONOTONIC, LIMIT_LENGTH, arguments[0], arguments[1]);
    case SYSCALL_CLOCK_NANOSLEEP:
        return sleep_until(call, (vki_clockid_t)arguments[0],
                           arguments[1] & LINUX_TIMER_ABSTIME ? LIMIT_READING : LIMIT_LENGTH,
                           arguments[2], arguments[3]);
    case SYSCALL_SCHED_YIELD:
        /* It ends the turn at the next checkpoint. See scheduler/spinning.h. */
        return tasks_count() > 1 ? 0 : CALL_UNANSWERED;
    default:
        return CALL_UNANSWERED;
    }
}
