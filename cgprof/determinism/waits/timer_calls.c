#include "determinism/waits/timer_calls.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/pins/ids.h"
#include "determinism/waits/descriptors.h"
#include "determinism/waits/timers.h"

/* A setting with 0 left turns the timer off. */
static TimerSetting exchange(Timer *timer, TimerSetting setting, LimitKind kind)
{
    const TimerSetting old = timer_get(timer);
    const ULong time = kind == LIMIT_READING ? clocks_time_of(timer->clock, setting.left)
                                             : deadline_now(&timer->deadline) + setting.left;
    timer_set(timer, setting.left != 0 ? time : NEVER, setting.interval);
    return old;
}

static Word store(Addr address, const void *value, SizeT size)
{
    client_store(address, value, size);
    return client_writable(address, size) != NULL ? 0 : -VKI_EFAULT;
}

static Word store_fine(Addr address, TimerSetting setting)
{
    const struct vki_itimerspec value = {timespec_of(setting.interval), timespec_of(setting.left)};
    return store(address, &value, sizeof value);
}

static Word store_coarse(Addr address, TimerSetting setting)
{
    const struct vki_itimerval value = {timeval_of(setting.interval),
                                        timeval_of(setting.left + MICROSECOND - 1)};
    return store(address, &value, sizeof value);
}

static Word answer_alarm(UInt seconds)
{
    const ULong left = exchange(timer_find(TIMER_INTERVAL, INTERVAL_TIMER_REAL),
                                (TimerSetting){.left = seconds * SECOND}, LIMIT_LENGTH)
                           .left;
    return left != 0 ? (Word)VG_MAX((left + SECOND / 2) / SECOND, 1) : 0;
}

static Bool is_valid(struct vki_timeval time)
{
    return time.tv_sec >= 0 && (ULong)time.tv_usec < SECOND / MICROSECOND;
}

static Word set_coarse(Timer *timer, Addr address, Addr old_address)
{
    static const struct vki_itimerval off;
    const struct vki_itimerval *value =
        address != 0 ? client_readable(address, sizeof *value) : &off;
    if (value == NULL || !is_valid(value->it_value) || !is_valid(value->it_interval))
        return CALL_UNANSWERED;
    const TimerSetting setting = {nanoseconds_of_timeval(value->it_value),
                                  nanoseconds_of_timeval(value->it_interval)};
    const TimerSetting old = exchange(timer, setting, LIMIT_LENGTH);
    return old_address != 0 ? store_coarse(old_address, old) : 0;
}

static Word set_fine(Timer *timer, UWord flags, Addr address, Addr old_address)
{
    const struct vki_itimerspec *value = client_readable(address, sizeof *value);
    if (value == NULL || !timespec_is_valid(value->it_value) ||
        !timespec_is_valid(value->it_interval))
        return CALL_UNANSWERED;
    const TimerSetting setting = {nanoseconds_of(value->it_value),
                                  nanoseconds_of(value->it_interval)};
    const TimerSetting old =
        exchange(timer, setting, flags & LINUX_TIMER_ABSTIME ? LIMIT_READING : LIMIT_LENGTH);
    return old_address != 0 ? store_fine(old_address, old) : 0;
}

/* NULL if the call is about none that the tool runs. */
static Timer *timer_of(const Call *call)
{
    switch (call->syscall) {
    case SYSCALL_GETITIMER:
    case SYSCALL_SETITIMER:
        return timer_find(TIMER_INTERVAL, (Int)call->arguments[0]);
    case SYSCALL_TIMER_GETOVERRUN:
    case SYSCALL_TIMER_GETTIME:
    case SYSCALL_TIMER_SETTIME:
        return timer_find(TIMER_POSIX, (Int)call->arguments[0]);
    case SYSCALL_TIMERFD_GETTIME:
    case SYSCALL_TIMERFD_SETTIME:
        return descriptor_get(call->arguments[0])->timer;
    default:
        return NULL;
    }
}

/* The kernel needs the real id of the thread that is to be signalled. */
static Word create(const Call *call)
{
    vki_sigevent_t *event = client_writable(call->arguments[1], sizeof *event);
    if (event == NULL || !(event->sigev_notify & LINUX_SIGEV_THREAD_ID))
        return CALL_UNANSWERED;
    const Int visible = event->_sigev_un._tid;
    event->_sigev_un._tid = ids_real(visible);
    const Word result = call_try(call);
    event->_sigev_un._tid = visible;
    return result;
}

Word timer_calls_answer(const Call *call)
{
    const UWord *arguments = call->arguments;
    if (call->syscall == SYSCALL_ALARM)
        return answer_alarm(arguments[0]);
    if (call->syscall == SYSCALL_TIMER_CREATE)
        return create(call);
    Timer *timer = timer_of(call);
    if (timer == NULL)
        return CALL_UNANSWERED;
    deadlines_expire();
    switch (call->syscall) {
    case SYSCALL_GETITIMER:
        return store_coarse(arguments[1], timer_get(timer));
    case SYSCALL_SETITIMER:
        return set_coarse(timer, arguments[1], arguments[2]);
    case SYSCALL_TIMER_GETOVERRUN:
        return timer->overruns;
    case SYSCALL_TIMER_GETTIME:
    case SYSCALL_TIMERFD_GETTIME:
        return store_fine(arguments[1], timer_get(timer));
    default:
        return set_fine(timer, arguments[1], arguments[2], arguments[3]);
    }
}

void timer_calls_after_call(const Call *call, UWord result)
{
    const UWord *arguments = call->arguments;
    if (call->syscall == SYSCALL_TIMER_CREATE) {
        const Int id = *(const Int *)arguments[2];
        const vki_sigevent_t usual = {.sigev_value.sival_int = id, .sigev_signo = VKI_SIGALRM};
        Timer *timer = timer_new(TIMER_POSIX, id, (vki_clockid_t)arguments[0]);
        timer->event = arguments[1] != 0 ? *(const vki_sigevent_t *)arguments[1] : usual;
        timer->event._sigev_un._tid = ids_real(timer->event._sigev_un._tid);
    } else if (call->syscall == SYSCALL_TIMER_DELETE) {
        Timer *timer = timer_find(TIMER_POSIX, (Int)arguments[0]);
        if (timer != NULL)
            timer_delete(timer);
    } else if (call->syscall == SYSCALL_READ && result == sizeof(ULong)) {
        Timer *timer = descriptor_get(arguments[0])->timer;
        if (timer != NULL && timer->missed > 0) {
            client_store(arguments[1], &timer->missed, sizeof timer->missed);
            timer->missed = 0;
        }
    }
}
