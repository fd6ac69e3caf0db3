#include "determinism/pins/readings.h"

#include "base/memory.h"
#include "determinism/time/children.h"
#include "determinism/time/clocks.h"

#define TICK (10 * MILLISECOND)
#define STORE(address, type, ...) client_store(address, &(type){__VA_ARGS__}, sizeof(type))

static Long read_ticks(vki_clockid_t clock)
{
    return (Long)(clocks_read(clock) / TICK);
}

/* The machine's memory is the same in each run, and is left as it is. */
static void pin_system_information(Addr address)
{
    struct vki_sysinfo *information = client_writable(address, sizeof *information);
    if (information == NULL)
        return;
    information->uptime = (Long)(clocks_read(VKI_CLOCK_MONOTONIC) / SECOND);
    VG_(memset)(information->loads, 0, sizeof information->loads);
    information->freeram = information->totalram / 2;
    information->sharedram = information->bufferram = information->freehigh = 0;
    information->freeswap = information->totalswap;
    information->procs = 1;
}

static void pin_usage(Int who, Addr address)
{
    const ULong own = clocks_read(who == VKI_RUSAGE_THREAD ? VKI_CLOCK_THREAD_CPUTIME_ID
                                                           : VKI_CLOCK_PROCESS_CPUTIME_ID);
    STORE(address, struct vki_rusage,
          .ru_utime = timeval_of(who == VKI_RUSAGE_CHILDREN ? children_cpu_time() : own));
}

/* A clock that is in step and needs no adjustment. */
static void pin_adjustment(ThreadId tid, Addr address)
{
    STORE(address, struct vki_timex, .time = timeval_of(clocks_read(VKI_CLOCK_REALTIME)),
          .precision = 1, .tick = TICK / MICROSECOND);
    call_set_result(tid, 0);
}

void readings_after_call(const Call *call, UWord result)
{
    const UWord *arguments = call->arguments;
    switch (call->syscall) {
    case SYSCALL_CLOCK_GETTIME: {
        const struct vki_timespec time = timespec_of(clocks_read((vki_clockid_t)arguments[0]));
        client_store(arguments[1], &time, sizeof time);
        break;
    }
    case SYSCALL_CLOCK_GETRES:
        STORE(arguments[1], struct vki_timespec, .tv_nsec = 1);
        break;
    case SYSCALL_GETTIMEOFDAY: {
        const struct vki_timeval time = timeval_of(clocks_read(VKI_CLOCK_REALTIME));
        client_store(arguments[0], &time, sizeof time);
        STORE(arguments[1], struct vki_timezone, 0);
        break;
    }
    case SYSCALL_TIME: {
        const Long seconds = (Long)(clocks_read(VKI_CLOCK_REALTIME) / SECOND);
        client_store(arguments[0], &seconds, sizeof seconds);
        call_set_result(call->tid, seconds);
        break;
    }
    case SYSCALL_TIMES:
        STORE(arguments[0], struct vki_tms, .tms_utime = read_ticks(VKI_CLOCK_PROCESS_CPUTIME_ID),
              .tms_cutime = (Long)(children_cpu_time() / TICK));
        call_set_result(call->tid, read_ticks(VKI_CLOCK_MONOTONIC));
        break;
    case SYSCALL_ADJTIMEX:
    case SYSCALL_CLOCK_ADJTIME:
        pin_adjustment(call->tid, arguments[call->syscall == SYSCALL_CLOCK_ADJTIME]);
        break;
    case SYSCALL_GETRUSAGE:
        pin_usage((Int)arguments[0], arguments[1]);
        break;
    case SYSCALL_WAIT4:
        if (result != 0)
            STORE(arguments[3], struct vki_rusage, .ru_maxrss = 0);
        break;
    case SYSCALL_WAITID:
        STORE(arguments[4], struct vki_rusage, .ru_maxrss = 0);
        break;
    case SYSCALL_SYSINFO:
        pin_system_information(arguments[0]);
        break;
    default:
        break;
    }
}
