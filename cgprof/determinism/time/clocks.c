#include "determinism/time/clocks.h"

#include "determinism/base/kernel.h"
#include "determinism/base/unpinned.h"
#include "options/options.h"
#include "runtime/state/live.h"

#define MONOTONIC_ORIGIN (1000 * SECOND)
#define FAR_FUTURE (1ULL << 62)
#define READING MICROSECOND
#define WORK_STEP (10 * MILLISECOND)
#define PROBE_SLOWNESS 10

enum {
    CLOCK_REALTIME_COARSE = 5,
    CLOCK_REALTIME_ALARM = 8,
    CLOCK_TAI = 11
};

static ULong readings, jumped, other_work, inherited_cpu_time;
static ULong work_time_at_first_reading, work_time_at_last_reading;
static Bool has_followed_real_clock;
static ULong *thread_account, thread_charged_until;

void clocks_init(void)
{
    inherited_cpu_time = options.inherited.cpu_time;
    jumped = options.inherited.time - inherited_cpu_time;
}

void clocks_before_exec(void)
{
    options.inherited.time = clocks_now();
    options.inherited.cpu_time = clocks_cpu_time();
    if (has_followed_real_clock)
        unpinned_note(UNPINNED_REAL_CLOCK);
}

ULong clocks_work_time(void)
{
    const ULong steps = (live->shared.clock[EVENT_IR] + other_work) / WORK_STEP;
    return steps * (options.clock_probe != 0 ? WORK_STEP / PROBE_SLOWNESS : WORK_STEP);
}

Bool clocks_were_read_around_work(void)
{
    return work_time_at_last_reading != work_time_at_first_reading;
}

ULong clocks_cpu_time(void)
{
    return inherited_cpu_time + readings * READING + clocks_work_time();
}

ULong clocks_now(void)
{
    return jumped + clocks_cpu_time();
}

void clocks_charge_to(ULong *account)
{
    if (thread_account != NULL) {
        *thread_account += clocks_cpu_time() - thread_charged_until;
        thread_charged_until = clocks_cpu_time();
    }
    thread_account = account;
}

Bool clocks_is_cpu_clock(vki_clockid_t clock)
{
    return clock < 0 || clock == VKI_CLOCK_PROCESS_CPUTIME_ID ||
           clock == VKI_CLOCK_THREAD_CPUTIME_ID;
}

static Bool is_date(vki_clockid_t clock)
{
    return clock == VKI_CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ||
           clock == CLOCK_REALTIME_ALARM || clock == CLOCK_TAI;
}

ULong clocks_origin(vki_clockid_t clock)
{
    if (clock == VKI_CLOCK_THREAD_CPUTIME_ID && thread_account != NULL)
        return *thread_account - thread_charged_until;
    if (clocks_is_cpu_clock(clock))
        return 0;
    return is_date(clock) ? options.inherited.date * SECOND : MONOTONIC_ORIGIN;
}

ULong clocks_read(vki_clockid_t clock)
{
    work_time_at_last_reading = clocks_work_time();
    if (readings++ == 0)
        work_time_at_first_reading = work_time_at_last_reading;
    if (clocks_is_cpu_clock(clock))
        return clocks_origin(clock) + clocks_cpu_time();
    if (has_followed_real_clock)
        unpinned_note(UNPINNED_REAL_CLOCK);
    if (is_date(clock) && options.date_is_real)
        unpinned_note(UNPINNED_DATE);
    return clocks_origin(clock) + clocks_now();
}

ULong clocks_reading_count(void)
{
    return readings;
}

ULong clocks_time_of(vki_clockid_t clock, ULong reading)
{
    const Long time = (Long)(reading - clocks_origin(clock));
    return VG_MAX(time, 0);
}

ULong clocks_until(ULong time)
{
    return time == NEVER ? NEVER : time - VG_MIN(time, clocks_now());
}

void clocks_jump_to(ULong time)
{
    tl_assert(time != NEVER);
    jumped += clocks_until(time);
}

void clocks_follow_real_clock(ULong length)
{
    jumped += length;
    has_followed_real_clock = True;
}

void clocks_add_work(ULong length)
{
    other_work += length;
}

ULong clocks_real(vki_clockid_t clock)
{
    struct vki_timespec now = {0};
    KERNEL(clock_gettime, clock, (UWord)&now);
    return nanoseconds_of(now);
}

ULong nanoseconds_of(struct vki_timespec time)
{
    if (time.tv_sec < 0)
        return 0;
    return (ULong)time.tv_sec >= FAR_FUTURE / SECOND ? FAR_FUTURE
                                                     : time.tv_sec * SECOND + time.tv_nsec;
}

ULong nanoseconds_of_timeval(struct vki_timeval time)
{
    return nanoseconds_of((struct vki_timespec){time.tv_sec, time.tv_usec * (Long)MICROSECOND});
}

struct vki_timespec timespec_of(ULong nanoseconds)
{
    return (struct vki_timespec){(Long)(nanoseconds / SECOND), (Long)(nanoseconds % SECOND)};
}

struct vki_timeval timeval_of(ULong nanoseconds)
{
    return (struct vki_timeval){(Long)(nanoseconds / SECOND),
                                (Long)(nanoseconds % SECOND / MICROSECOND)};
}

Bool timespec_is_valid(struct vki_timespec time)
{
    return time.tv_sec >= 0 && (ULong)time.tv_nsec < SECOND;
}
