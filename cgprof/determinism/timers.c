#include "determinism/timers.h"

#include "base/memory.h"
#include "determinism/clocks.h"

enum {
    ITIMER_OF_REAL_TIME = 0,
    /* The kernel's timer started a little before it is noted here. */
    LATENESS = 2000000
};

typedef struct {
    Syscall syscall;
    UWord id;
    ULong end, real_end, interval;
} Timer;

static XArray *timers;

ULong timers_real_time(vki_clockid_t clock)
{
    struct vki_timespec now = {0};
    valgrind_syscall(__NR_clock_gettime, clock, (UWord)&now, 0);
    return nanoseconds_of(now);
}

void timers_set(Syscall syscall, UWord id, ULong length, ULong interval)
{
    if (timers == NULL)
        timers = array_new(sizeof(Timer));
    for (Word i = VG_(sizeXA)(timers) - 1; i >= 0; i--) {
        const Timer *timer = VG_(indexXA)(timers, i);
        if (timer->syscall == syscall && timer->id == id)
            VG_(removeIndexXA)(timers, i);
    }
    const ULong real_end = timers_real_time(VKI_CLOCK_MONOTONIC) + length - LATENESS;
    if (length > 0)
        VG_(addToXA)(timers, &(Timer){syscall, id, clocks_now() + length, real_end, interval});
}

static ULong from_timeval(struct vki_timeval time)
{
    return nanoseconds_of((struct vki_timespec){time.tv_sec, time.tv_usec * 1000});
}

void timers_after_syscall(Syscall syscall, const UWord *arguments)
{
    if (syscall == SYSCALL_ALARM) {
        timers_set(SYSCALL_SETITIMER, ITIMER_OF_REAL_TIME, (UInt)arguments[0] * NANOSECONDS, 0);
    } else if (syscall == SYSCALL_SETITIMER && arguments[0] == ITIMER_OF_REAL_TIME) {
        const struct vki_itimerval *set = client_readable(arguments[1], sizeof *set);
        if (set != NULL)
            timers_set(syscall, arguments[0], from_timeval(set->it_value),
                       from_timeval(set->it_interval));
    } else if (syscall == SYSCALL_TIMER_SETTIME || syscall == SYSCALL_TIMERFD_SETTIME) {
        const struct vki_itimerspec *set = client_readable(arguments[2], sizeof *set);
        if (set != NULL)
            timers_set(syscall, arguments[0], nanoseconds_of(set->it_value),
                       nanoseconds_of(set->it_interval));
    } else if (syscall == SYSCALL_TIMER_DELETE || syscall == SYSCALL_CLOSE) {
        timers_set(syscall == SYSCALL_CLOSE ? SYSCALL_TIMERFD_SETTIME : SYSCALL_TIMER_SETTIME,
                   arguments[0], 0, 0);
    }
}

void timers_catch_up(void)
{
    if (timers == NULL || VG_(sizeXA)(timers) == 0)
        return;
    const ULong real_now = timers_real_time(VKI_CLOCK_MONOTONIC);
    for (Word i = VG_(sizeXA)(timers) - 1; i >= 0; i--) {
        Timer *timer = VG_(indexXA)(timers, i);
        if (real_now < timer->real_end)
            continue;
        if (timer->interval == 0) {
            clocks_advance_to(timer->end);
            VG_(removeIndexXA)(timers, i);
            continue;
        }
        const ULong repeats = (real_now - timer->real_end) / timer->interval * timer->interval;
        clocks_advance_to(timer->end + repeats);
        timer->end += repeats + timer->interval;
        timer->real_end += repeats + timer->interval;
    }
}
