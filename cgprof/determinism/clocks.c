#include "determinism/clocks.h"

#include "base/memory.h"
#include "options/options.h"
#include "runtime/state/live.h"

#define REALTIME_ORIGIN (1700000000 * NANOSECONDS) /* 2023-11-14 22:13:20 UTC */
#define MONOTONIC_ORIGIN (1000 * NANOSECONDS)
#define FAR_FUTURE (1ULL << 62)

enum {
    READING = 1000,
    WORK_STEP = 10000000,
    TICKS_PER_SECOND = 100,
    CLOCK_REALTIME_COARSE = 5,
    CLOCK_REALTIME_ALARM = 8,
    CLOCK_TAI = 11
};

static ULong readings, waited, started;

void clocks_init(void)
{
    started = options.inherited.time;
}

static ULong cpu_time(void)
{
    return readings * READING + live->shared.clock[EVENT_IR] / WORK_STEP * WORK_STEP;
}

ULong clocks_now(void)
{
    return started + waited + cpu_time();
}

ULong clocks_read(void)
{
    readings++;
    return clocks_now();
}

void clocks_advance_to(ULong time)
{
    if (time > clocks_now())
        waited += time - clocks_now();
}

static Bool is_cpu_clock(vki_clockid_t clock)
{
    return clock < 0 || clock == VKI_CLOCK_PROCESS_CPUTIME_ID ||
           clock == VKI_CLOCK_THREAD_CPUTIME_ID;
}

ULong clocks_origin(vki_clockid_t clock)
{
    if (is_cpu_clock(clock))
        return -waited;
    const Bool is_date = clock == VKI_CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ||
                         clock == CLOCK_REALTIME_ALARM || clock == CLOCK_TAI;
    return is_date ? REALTIME_ORIGIN : MONOTONIC_ORIGIN;
}

vki_clockid_t clocks_guess(ULong time)
{
    return time > REALTIME_ORIGIN / 2 ? VKI_CLOCK_REALTIME : VKI_CLOCK_MONOTONIC;
}

ULong nanoseconds_of(struct vki_timespec time)
{
    if (time.tv_sec < 0)
        return 0;
    return (ULong)time.tv_sec >= FAR_FUTURE / NANOSECONDS
               ? FAR_FUTURE
               : time.tv_sec * NANOSECONDS + time.tv_nsec;
}

struct vki_timespec timespec_of(ULong nanoseconds)
{
    return (struct vki_timespec){(Long)(nanoseconds / NANOSECONDS),
                                 (Long)(nanoseconds % NANOSECONDS)};
}

static ULong read_clock(vki_clockid_t clock)
{
    return clocks_origin(clock) + clocks_read();
}

static struct vki_timeval read_timeval(vki_clockid_t clock)
{
    const struct vki_timespec time = timespec_of(read_clock(clock));
    return (struct vki_timeval){time.tv_sec, time.tv_nsec / 1000};
}

static Long read_ticks(vki_clockid_t clock)
{
    return (Long)(read_clock(clock) / (NANOSECONDS / TICKS_PER_SECOND));
}

static void pin_system_information(Addr address)
{
    struct vki_sysinfo *information = client_writable(address, sizeof *information);
    if (information == NULL)
        return;
    information->uptime = read_ticks(VKI_CLOCK_MONOTONIC) / TICKS_PER_SECOND;
    VG_(memset)(information->loads, 0, sizeof information->loads);
}

#define STORE(address, type, ...) client_store(address, &(type){__VA_ARGS__}, sizeof(type))

void clocks_after_syscall(ThreadId tid, Syscall syscall, const UWord *arguments, UWord result)
{
    if (syscall == SYSCALL_CLOCK_GETTIME) {
        const struct vki_timespec time = timespec_of(read_clock((vki_clockid_t)arguments[0]));
        client_store(arguments[1], &time, sizeof time);
    } else if (syscall == SYSCALL_CLOCK_GETRES) {
        STORE(arguments[1], struct vki_timespec, .tv_nsec = 1);
    } else if (syscall == SYSCALL_GETTIMEOFDAY) {
        const struct vki_timeval time = read_timeval(VKI_CLOCK_REALTIME);
        client_store(arguments[0], &time, sizeof time);
        STORE(arguments[1], struct vki_timezone, 0);
    } else if (syscall == SYSCALL_TIME) {
        const Long seconds = read_timeval(VKI_CLOCK_REALTIME).tv_sec;
        client_store(arguments[0], &seconds, sizeof seconds);
        arch_set_syscall_result(tid, seconds);
    } else if (syscall == SYSCALL_TIMES) {
        STORE(arguments[0], struct vki_tms, .tms_utime = read_ticks(VKI_CLOCK_PROCESS_CPUTIME_ID));
        arch_set_syscall_result(tid, read_ticks(VKI_CLOCK_MONOTONIC));
    } else if (syscall == SYSCALL_GETRUSAGE) {
        STORE(arguments[1], struct vki_rusage,
              .ru_utime = read_timeval(VKI_CLOCK_PROCESS_CPUTIME_ID));
    } else if (syscall == SYSCALL_WAIT4 && result != 0) {
        STORE(arguments[3], struct vki_rusage, .ru_maxrss = 0);
    } else if (syscall == SYSCALL_SYSINFO) {
        pin_system_information(arguments[0]);
    }
}
