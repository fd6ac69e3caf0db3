#include "determinism/time/deadlines.h"

#include "base/memory.h"

static WordFM *queues[2]; /* by is_cpu_time */
static Deadline *firsts[2];

static Word compare(UWord first, UWord second)
{
    const Deadline *a = (const Deadline *)first, *b = (const Deadline *)second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static void find_first(Bool is_cpu_time)
{
    static const Deadline before_all = {0};
    UWord first = 0;
    VG_(findBoundsFM)
    (queues[is_cpu_time], NULL, NULL, &first, NULL, 0, 0, 0, 0, (UWord)&before_all);
    firsts[is_cpu_time] = (Deadline *)first;
}

void deadline_set(Deadline *deadline, ULong time)
{
    static ULong serial;
    WordFM **queue = &queues[deadline->is_cpu_time];
    if (*queue == NULL)
        *queue = VG_(newFM)(VG_(malloc), "cgprof.deadlines", VG_(free), compare);
    deadline_cancel(deadline);
    deadline->time = time;
    deadline->serial = ++serial;
    deadline->real_time = clocks_real(VKI_CLOCK_MONOTONIC) + deadline_left(deadline);
    VG_(addToFM)(*queue, (UWord)deadline, 0);
    find_first(deadline->is_cpu_time);
}

void deadline_cancel(Deadline *deadline)
{
    if (!deadline_is_set(deadline))
        return;
    VG_(delFromFM)(queues[deadline->is_cpu_time], NULL, NULL, (UWord)deadline);
    deadline->serial = 0;
    find_first(deadline->is_cpu_time);
}

ULong deadline_now(const Deadline *deadline)
{
    return deadline->is_cpu_time ? clocks_cpu_time() : clocks_now();
}

ULong deadline_left(const Deadline *deadline)
{
    return deadline->time - VG_MIN(deadline->time, deadline_now(deadline));
}

ULong deadline_real_time_left(Deadline *deadline)
{
    const ULong now = clocks_real(VKI_CLOCK_MONOTONIC);
    deadline->real_time = VG_MIN(deadline->real_time, now + deadline_left(deadline));
    return deadline->real_time - VG_MIN(deadline->real_time, now);
}

Deadline *deadlines_first(void)
{
    return firsts[False];
}

void deadlines_expire(void)
{
    for (UInt i = 0; i < COUNT_OF(firsts); i++) {
        while (firsts[i] != NULL && deadline_left(firsts[i]) == 0) {
            Deadline *due = firsts[i];
            deadline_cancel(due);
            due->expire(due);
        }
    }
}

void deadlines_approach(ULong length)
{
    if (firsts[False] != NULL || firsts[True] != NULL)
        clocks_add_work(length);
}

Bool deadline_read(Addr address, LimitKind kind, vki_clockid_t clock, ULong *time)
{
    const struct vki_timespec *given = client_readable(address, sizeof *given);
    *time = NEVER;
    if (given == NULL || !timespec_is_valid(*given))
        return address == 0;
    *time = kind == LIMIT_READING ? clocks_time_of(clock, nanoseconds_of(*given))
                                  : clocks_now() + nanoseconds_of(*given);
    return True;
}
