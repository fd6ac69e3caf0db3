#include "determinism/scheduler/idle.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/base/shared_memory.h"
#include "determinism/base/unpinned.h"
#include "determinism/scheduler/deadlock.h"
#include "determinism/scheduler/parking.h"
#include "determinism/scheduler/signals.h"
#include "determinism/time/outside.h"

/* What is still under way in the kernel, such as data on a local connection, arrives in this time.
 */
#define DEADLOCK_DELAY SECOND
/* Nothing tells when another process writes to memory that a thread spins on. */
#define SPINNING_DELAY MILLISECOND

/* The files of all waiting tasks, in the order of those, with room for one more. */
static struct vki_pollfd *collect_files(UWord *count)
{
    static struct vki_pollfd *files;
    static UWord capacity;
    *count = 0;
    for (const Task *task = tasks_first(); task != NULL; task = task->next) {
        const UWord more = task->state == TASK_WAITING ? task->wait->file_count : 0;
        if (*count + more >= capacity) {
            capacity = 2 * (*count + more + 1);
            files = VG_(realloc)("cgprof.idle", files, capacity * sizeof *files);
        }
        for (UWord i = 0; i < more; i++) {
            files[*count] = task->wait->files[i];
            files[(*count)++].revents = 0;
        }
    }
    return files;
}

static Bool wake_for_files(Bool was_idle)
{
    UWord count;
    struct vki_pollfd *file = collect_files(&count);
    if (count == 0 || kernel_poll(file, count, 0) <= 0)
        return False;
    for (Task *task = tasks_first(); task != NULL; task = task->next) {
        Bool is_ready = False;
        for (UWord i = 0; task->state == TASK_WAITING && i < task->wait->file_count; i++)
            is_ready |= file++->revents != 0;
        /* Of all that the process sends to itself, only TCP can arrive late. */
        if (is_ready && was_idle && !task->wait->is_for_outside)
            unpinned_note(UNPINNED_TCP);
        if (is_ready)
            tasks_wake(task, WAIT_WOKEN);
    }
    return True;
}

void idle_look_around(void)
{
    deadlines_expire(); /* first, since a timer can make a file ready */
    wake_for_files(False);
    signals_route();
}

static Bool waits_for_outside(void)
{
    const Task *task = tasks_first();
    while (task != NULL && task->state != TASK_AWAY &&
           !(task->state == TASK_WAITING && task->wait->is_for_outside))
        task = task->next;
    return task != NULL;
}

typedef enum {
    IDLE_GOES_ON,
    IDLE_ENDED_BY_OUTSIDE,
    IDLE_ENDED_OTHERWISE /* as by a thread that is back from the kernel */
} IdleEnd;

static IdleEnd sleep_once(Task *holder, ULong timeout)
{
    UWord count;
    struct vki_pollfd *files = collect_files(&count);
    const UInt queued_before = tasks_queued_count();
    const Bool is_signalled = parking_poll(holder, files, count, signals_accepted(), timeout);
    if (VG_(is_exiting)(holder->tid) || tasks_queued_count() != queued_before)
        return IDLE_ENDED_OTHERWISE;
    const Bool has_signal = signals_route();
    /* SIGSEGV and its kin are no longer pending, but in the core's own queue. */
    if (is_signalled && !has_signal) {
        signals_mark(holder);
        return IDLE_ENDED_OTHERWISE;
    }
    return wake_for_files(True) || has_signal ? IDLE_ENDED_BY_OUTSIDE : IDLE_GOES_ON;
}

void idle_wait(Task *holder)
{
    const Moment start = outside_moment();
    const Bool is_spinning = tasks_queued_count() > 0;
    for (;;) {
        Deadline *first = deadlines_first();
        const ULong time = first != NULL ? first->time : NEVER;
        const ULong left = first != NULL ? deadline_real_time_left(first) : NEVER;
        if (left == 0) {
            clocks_jump_to(time);
            outside_time_has_passed(start);
            return;
        }
        const Bool is_hopeless = first == NULL && !waits_for_outside();
        const Bool must_return = is_spinning && (first == NULL || shared_memory_is_in_use());
        if (is_spinning && is_hopeless && !shared_memory_is_in_use())
            return;
        if (!is_spinning && is_hopeless &&
            outside_moment().real_time - start.real_time >= DEADLOCK_DELAY)
            deadlock_report(holder);
        if (VG_(is_exiting)(holder->tid))
            return;
        const IdleEnd end =
            sleep_once(holder, VG_MIN(left, must_return ? SPINNING_DELAY : DEADLOCK_DELAY));
        if (end == IDLE_ENDED_BY_OUTSIDE)
            outside_ended_wait(start, time, outside_has_relatives());
        if (end != IDLE_GOES_ON || must_return)
            return;
    }
}
