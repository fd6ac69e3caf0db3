#include "determinism/waits/timers.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/base/unpinned.h"
#include "determinism/scheduler/checkpoints.h"
#include "determinism/scheduler/signals.h"
#include "options/options.h"

/* The tool that goes on after an exec has started by then, and has taken the alarm over. */
#define START_UP_TIME (10 * SECOND)
/* The core drops the signals that come before it has made the exec. */
#define EXEC_TIME (200 * MILLISECOND)

enum {
    MOST_OVERRUNS = 0x7fffffff
};

static Timer *timers;
static Bool has_lent, has_dormant;

/* Returns what was set before. */
static struct vki_itimerspec set_in_kernel(const Timer *timer, TimerSetting setting)
{
    struct vki_itimerspec value = {timespec_of(setting.interval), timespec_of(setting.left)},
                          old = {{0}, {0}};
    if (timer->kind == TIMER_POSIX) {
        KERNEL(timer_settime, timer->id, 0, (UWord)&value, (UWord)&old);
    } else if (timer->kind == TIMER_DESCRIPTOR) {
        KERNEL(timerfd_settime, timer->id, 0, (UWord)&value, (UWord)&old);
    } else {
        struct vki_itimerval coarse = {timeval_of(setting.interval),
                                       timeval_of(setting.left + MICROSECOND - 1)},
                             coarse_old = {{0}, {0}};
        KERNEL(setitimer, timer->id, (UWord)&coarse, (UWord)&coarse_old);
        old.it_interval = timespec_of(nanoseconds_of_timeval(coarse_old.it_interval));
        old.it_value = timespec_of(nanoseconds_of_timeval(coarse_old.it_value));
    }
    return old;
}

static Task *target_of(const Timer *timer)
{
    const Int signal = timer->event.sigev_signo;
    if (timer->event.sigev_notify & LINUX_SIGEV_THREAD_ID)
        return task_of_system_id(timer->event._sigev_un._tid);
    /* As in the kernel, CPU time is signalled to the thread that has used it. */
    Task *running = task_of(VG_(get_running_tid)());
    if (timer->deadline.is_cpu_time && running != NULL &&
        !(signals_mask(running) & signal_set_of(signal)))
        return running;
    return signals_find_taker(signal);
}

static void send_signal(const Timer *timer)
{
    Task *target = target_of(timer);
    vki_siginfo_t info = {.si_signo = timer->event.sigev_signo};
    if ((target == NULL && (timer->event.sigev_notify & LINUX_SIGEV_THREAD_ID)) ||
        signals_is_pending(target, info.si_signo))
        return;
    if (timer->kind == TIMER_POSIX) {
        info.si_code = LINUX_SI_TIMER;
        info._sifields._timer._tid = timer->id;
        info._sifields._timer._sigval = timer->event.sigev_value;
    } else {
        info._sifields._timer._tid = -1;
    }
    signals_raise(target, info);
}

/* Sets the time of the next expiration, if there is one. Returns how many have passed. */
static ULong advance(Timer *timer)
{
    Deadline *deadline = &timer->deadline;
    if (timer->interval == 0)
        return 1;
    const ULong count = 1 + (deadline_now(deadline) - deadline->time) / timer->interval;
    deadline_set(deadline, deadline->time + count * timer->interval);
    return count;
}

static void expire(Deadline *deadline)
{
    _Static_assert(offsetof(Timer, deadline) == 0, "a timer starts with its deadline");
    Timer *timer = (Timer *)deadline;
    const Bool was_told = timer->missed == 0;
    timer->missed += advance(timer);
    if (timer->kind == TIMER_DESCRIPTOR && was_told) {
        set_in_kernel(timer, (TimerSetting){.left = 1});
        kernel_is_ready(timer->id, VKI_POLLIN, SECOND);
    } else if (timer->kind != TIMER_DESCRIPTOR && timer->event.sigev_notify != LINUX_SIGEV_NONE) {
        send_signal(timer);
    }
}

Timer *timer_new(TimerKind kind, Int id, vki_clockid_t clock)
{
    Timer *timer = memory_new(sizeof *timer);
    *timer = (Timer){.deadline = {.expire = expire, .is_cpu_time = clocks_is_cpu_clock(clock)},
                     .kind = kind,
                     .id = id,
                     .clock = clock,
                     .next = timers};
    return timers = timer;
}

static void add_interval_timers(void)
{
    timer_new(TIMER_INTERVAL, INTERVAL_TIMER_REAL, VKI_CLOCK_MONOTONIC)->event.sigev_signo =
        VKI_SIGALRM;
    timer_new(TIMER_INTERVAL, INTERVAL_TIMER_VIRTUAL, VKI_CLOCK_PROCESS_CPUTIME_ID)
        ->event.sigev_signo = VKI_SIGVTALRM;
    timer_new(TIMER_INTERVAL, INTERVAL_TIMER_PROFILE, VKI_CLOCK_PROCESS_CPUTIME_ID)
        ->event.sigev_signo = VKI_SIGPROF;
}

void timers_init(void)
{
    add_interval_timers();
    Timer *alarm = timer_find(TIMER_INTERVAL, INTERVAL_TIMER_REAL);
    if (options.inherited.alarm != 0)
        timer_set(alarm, options.inherited.alarm,
                  nanoseconds_of(set_in_kernel(alarm, (TimerSetting){0}).it_interval));
}

void timer_delete(Timer *timer)
{
    Timer **link = &timers;
    while (*link != timer)
        link = &(*link)->next;
    *link = timer->next;
    deadline_cancel(&timer->deadline);
    VG_(free)(timer);
}

Timer *timer_find(TimerKind kind, Int id)
{
    Timer *timer = timers;
    while (timer != NULL && (timer->kind != kind || timer->id != id))
        timer = timer->next;
    return timer;
}

TimerSetting timer_get(const Timer *timer)
{
    const Bool is_on = deadline_is_set(&timer->deadline) || timer->is_dormant;
    return (TimerSetting){is_on ? VG_MAX(deadline_left(&timer->deadline), 1) : 0, timer->interval};
}

void timer_set(Timer *timer, ULong time, ULong interval)
{
    /* This makes a timerfd unreadable, and ends an alarm that the first process was started with.
     */
    if (timer->kind != TIMER_POSIX)
        set_in_kernel(timer, (TimerSetting){0});
    deadline_cancel(&timer->deadline);
    timer->interval = time != NEVER ? interval : 0;
    timer->missed = 0;
    timer->overruns = 0;
    timer->is_dormant = False;
    if (time == NEVER)
        return;
    deadline_set(&timer->deadline, time);
    checkpoints_start();
}

Int timer_take_overruns(Int id)
{
    Timer *timer = timer_find(TIMER_POSIX, id);
    if (timer == NULL || timer->missed == 0)
        return 0;
    timer->overruns = (Int)VG_MIN(timer->missed - 1, MOST_OVERRUNS);
    timer->missed = 0;
    return timer->overruns;
}

static void lend(Timer *timer, ULong least_delay, ULong interval)
{
    const ULong left = deadline_real_time_left(&timer->deadline);
    set_in_kernel(timer, (TimerSetting){VG_MAX(left, VG_MAX(least_delay, 1)), interval});
    has_lent = timer->is_lent = True;
}

void timers_lend(ULong least_delay)
{
    for (Timer *timer = timers; timer != NULL; timer = timer->next) {
        if (deadline_is_set(&timer->deadline) && timer->kind != TIMER_DESCRIPTOR &&
            !timer->deadline.is_cpu_time)
            lend(timer, least_delay, 0);
    }
}

void timers_before_exec(void)
{
    const Timer *alarm = timer_find(TIMER_INTERVAL, INTERVAL_TIMER_REAL);
    options.inherited.alarm = deadline_is_set(&alarm->deadline) ? alarm->deadline.time : 0;
}

void timers_lend_for_exec(void)
{
    const Timer *alarm = timer_find(TIMER_INTERVAL, INTERVAL_TIMER_REAL);
    const ULong alarm_delay = VG_(clo_trace_children) ? START_UP_TIME : EXEC_TIME;
    for (Timer *timer = timers; timer != NULL; timer = timer->next) {
        if (deadline_is_set(&timer->deadline) && timer->kind != TIMER_POSIX &&
            (timer->kind != TIMER_DESCRIPTOR || timer->missed == 0))
            lend(timer, timer == alarm ? alarm_delay : 0, timer->interval);
    }
}

void timers_take_back(void)
{
    for (Timer *timer = timers; has_lent && timer != NULL; timer = timer->next) {
        if (!timer->is_lent)
            continue;
        timer->is_lent = False;
        /* Setting a POSIX timer would drop a signal of it that is still pending. */
        struct vki_itimerspec old = {{0}, {0}};
        if (timer->kind == TIMER_POSIX)
            KERNEL(timer_gettime, timer->id, (UWord)&old);
        if (timer->kind != TIMER_POSIX || nanoseconds_of(old.it_value) != 0)
            old = set_in_kernel(timer, (TimerSetting){0});
        if (nanoseconds_of(old.it_value) != 0 || timer->kind == TIMER_DESCRIPTOR ||
            timer->deadline.is_cpu_time || !deadline_is_set(&timer->deadline))
            continue;
        unpinned_note(UNPINNED_REAL_CLOCK);
        signals_expect(NULL, timer->event.sigev_signo);
        clocks_jump_to(timer->deadline.time);
        deadline_cancel(&timer->deadline);
        advance(timer);
    }
    has_lent = False;
}

void timers_on_fork_in_child(void)
{
    for (Timer *timer = timers, *next; timer != NULL; timer = next) {
        next = timer->next;
        if (timer->kind != TIMER_DESCRIPTOR) {
            timer_delete(timer);
        } else if (deadline_is_set(&timer->deadline)) {
            deadline_cancel(&timer->deadline);
            has_dormant = timer->is_dormant = True;
        }
    }
    add_interval_timers();
}

void timers_wake_dormant(void)
{
    for (Timer *timer = timers; has_dormant && timer != NULL; timer = timer->next) {
        if (timer->is_dormant)
            deadline_set(&timer->deadline, timer->deadline.time);
        timer->is_dormant = False;
    }
    has_dormant = False;
}
