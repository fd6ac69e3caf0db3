#include "runtime/process/systime.h"

#include "base/memory.h"
#include "options/options.h"
#include "runtime/process/threads.h"

typedef struct {
    Site *site;
    ULong elapsed, cpu;
} Start;

static Start *starts; /* by thread id */

static ULong nanoseconds(vki_clockid_t clock)
{
    struct vki_timespec now;
    VG_(clock_gettime)(&now, clock);
    return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

void systime_start(ThreadId tid)
{
    if (starts == NULL)
        starts = memory_new(VG_N_THREADS * sizeof *starts);
    threads_select(tid);
    starts[tid] = (Start){frames_depth() > 0 ? live->trap : NULL, nanoseconds(VKI_CLOCK_MONOTONIC),
                          nanoseconds(VKI_CLOCK_THREAD_CPUTIME_ID)};
}

void systime_stop(ThreadId tid)
{
    static const ULong unit[] = {
        [SYSTIME_MSEC] = 1000000, [SYSTIME_USEC] = 1000, [SYSTIME_NSEC] = 1};
    Start *start = &starts[tid];
    threads_select(tid);
    Site *site = start->site;
    start->site = NULL;
    if (site == NULL || frames_depth() == 0)
        return;
    Site *charged = frames_charged_site(site);
    live_counts();
    frames_charge_site(running.top, charged, EVENT_SYS_COUNT, 1);
    frames_charge_site(running.top, charged, EVENT_SYS_TIME,
                       (nanoseconds(VKI_CLOCK_MONOTONIC) - start->elapsed) / unit[options.systime]);
    /* A forked child's CPU clock starts again. */
    const ULong cpu = nanoseconds(VKI_CLOCK_THREAD_CPUTIME_ID);
    if (options.systime == SYSTIME_NSEC && cpu > start->cpu)
        frames_charge_site(running.top, charged, EVENT_SYS_CPU_TIME, cpu - start->cpu);
}
