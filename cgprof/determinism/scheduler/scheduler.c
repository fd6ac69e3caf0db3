#include "determinism/scheduler/scheduler.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/base/unpinned.h"
#include "determinism/scheduler/checkpoints.h"
#include "determinism/scheduler/idle.h"
#include "determinism/scheduler/parking.h"
#include "determinism/scheduler/placement.h"
#include "determinism/scheduler/signals.h"
#include "determinism/scheduler/spinning.h"
#include "runtime/state/tracking.h"

/* Each parked thread looks whether the turn is blocked. Together they do so about this often. */
#define WATCH_PERIOD (5 * MILLISECOND)
/* About what a change of threads takes natively. */
#define SWITCH_TIME (5 * MICROSECOND)

enum {
    SLICE = 2000000,
    /* Slices differ by up to this much, or a loop could be stopped at the same place each time. */
    SLICE_SPREAD = 1 << 16,
    BRIEF_SLICE = 128,
    TURNS_PER_BRIEF_ONE = 16,
    /* Instructions between two looks at the deadlines, and between two probes for spinning. */
    TICK = 100000,
    TICKS_PER_THOROUGH_PROBE = 5,
    /* A waiter may need several in a row, as for a condition and then for its mutex. */
    WAKES_THAT_YIELD = 3,
    WAKES_PER_SERIES = 64 /* on average, between two such series */
};

static Task *holder; /* of the turn. NULL only while all threads are away */
static ULong slice_end;
static UInt ticks;       /* in this turn */
static Bool is_yielding; /* the turn ends at the next checkpoint */
/* While the holder is in the kernel: the real time when patience ends. */
static volatile ULong patience_end = NEVER;

static void allow_next_tick(void)
{
    const Long left = (Long)(slice_end - checkpoints_progress());
    checkpoints_allow(VG_MIN(left, TICK));
}

/* It follows no pattern that a loop could keep step with, and is the same in every run. */
static ULong irregular_number(void)
{
    static ULong count;
    return hash_mix(hash_mix(0, ++count), 0);
}

static void yield_at_next_checkpoint(void)
{
    is_yielding = True;
    checkpoints_stop_at_next();
}

/* A thread may hold a spin lock whenever it yields or sleeps, and free it only just after that. */
static ULong choose_slice(void)
{
    if (spinning_any_is_queued() && irregular_number() % TURNS_PER_BRIEF_ONE == 0)
        return irregular_number() % BRIEF_SLICE + 1;
    return tasks_choose(SLICE - irregular_number() % SLICE_SPREAD) + 1;
}

static void give_turn(Task *task)
{
    if (task != holder)
        deadlines_approach(SWITCH_TIME);
    holder = task;
    patience_end = NEVER;
    if (task == NULL)
        return;
    clocks_charge_to(&task->cpu_time);
    ticks = 0;
    is_yielding = False;
    slice_end = checkpoints_progress() + choose_slice();
    if (spinning_start_turn(task))
        checkpoints_stop_at_next();
    else
        allow_next_tick();
}

/* For a holder that cannot stay to let time pass. A waiting thread does that in its place. */
static void hand_over(void)
{
    idle_look_around();
    Task *next = tasks_dequeue();
    for (Task *task = tasks_first(); next == NULL && task != NULL; task = task->next)
        next = task->state == TASK_WAITING ? task : NULL;
    give_turn(next);
    parking_wake(next);
}

static void send_holder_away(void)
{
    unpinned_note(UNPINNED_THREADS);
    holder->state = TASK_AWAY;
    placement_release(holder);
    spinning_end_turn(SPIN_NONE);
    hand_over();
}

static Bool is_out_of_patience(void)
{
    return patience_end != NEVER && clocks_real(VKI_CLOCK_MONOTONIC) >= patience_end;
}

/* As opposed to waiting for a disk, for a free core or, with its result, for the core's lock. The
 * register alone is not enough where it held an argument: write(1, text, 1) leaves it the same. */
static Bool holder_is_blocked(void)
{
    HChar path[sizeof "/proc/self/task/2147483647/stat"], status[64];
    VG_(sprintf)(path, "/proc/self/task/%d/stat", holder->system_id);
    kernel_read_file(path, status, sizeof status);
    const HChar *name_end = VG_(strrchr)(status, ')');
    return (name_end == NULL || name_end[2] == 'S') && call_lacks_result(holder->tid) &&
           !signals_show_core_runs(holder);
}

static void await_turn(Task *task)
{
    for (Task *to_wake = holder; holder != task && !VG_(is_exiting)(task->tid); to_wake = NULL) {
        parking_sleep(task, to_wake, WATCH_PERIOD * tasks_count(), is_out_of_patience);
        if (!VG_(is_exiting)(task->tid) && is_out_of_patience() && holder_is_blocked())
            send_holder_away();
    }
}

/* The task is waiting, or in the queue. */
static void pass_turn(Task *task, Spin spin)
{
    tl_assert(task == holder);
    spinning_end_turn(spin);
    idle_look_around();
    while (spinning_all_are_stuck() && !VG_(is_exiting)(task->tid)) {
        idle_wait(task);
        idle_look_around();
        if (tasks_queued_count() > 0)
            break;
    }
    if (VG_(is_exiting)(task->tid))
        return;
    give_turn(tasks_dequeue());
    await_turn(task);
}

static void come_back(Task *task)
{
    if (task->state != TASK_AWAY)
        return;
    task->state = TASK_READY;
    task->is_signalled = True;
    if (holder == NULL)
        give_turn(task);
    else
        tasks_enqueue(task);
    await_turn(task);
}

void scheduler_on_create(ThreadId child)
{
    Task *task = tasks_add(child);
    if (tasks_count() == 1) {
        give_turn(task);
        return;
    }
    checkpoints_start();
    tasks_enqueue_woken(task);
}

void scheduler_after_clone(void)
{
    if (tasks_choose(2) == 0)
        yield_at_next_checkpoint();
}

/* Otherwise a thread that frees a lock and takes it again would keep it for ever. */
void scheduler_after_wake(Task *waker)
{
    if (irregular_number() % WAKES_PER_SERIES == 0)
        waker->yielding_wakes = WAKES_THAT_YIELD;
    if (waker->yielding_wakes == 0)
        return;
    waker->yielding_wakes--;
    yield_at_next_checkpoint();
}

void scheduler_on_thread_start(Task *task)
{
    task->system_id = VG_(gettid)();
    await_turn(task);
    signals_take(task);
}

/* A signal can take a thread that is away straight back to the core's loop. */
void scheduler_on_resume(const Task *task)
{
    if (task != holder)
        checkpoints_stop_at_next();
}

/* Without instrumentation the count of instructions stands still. */
static void count_untracked_work(void)
{
    static ULong counted;
    if (!tracking_is_on())
        clocks_add_work(checkpoints_progress() - counted);
    counted = checkpoints_progress();
}

void scheduler_on_checkpoint(Task *task)
{
    if (task == holder) {
        count_untracked_work();
        /* A probe would run on from here, perhaps past the only place where a lock is free. */
        const Bool is_over = is_yielding || checkpoints_progress() >= slice_end;
        const Spin spin =
            is_over ? SPIN_NONE : spinning_judge((ticks + 1) % TICKS_PER_THOROUGH_PROBE == 0);
        if (spin == SPIN_UNKNOWN) {
            checkpoints_allow(0);
            return;
        }
        if (is_over || spin != SPIN_NONE) {
            if (!is_yielding) /* it may hold a lock that others will now wait for */
                task->yielding_wakes = WAKES_THAT_YIELD;
            tasks_enqueue(task);
            pass_turn(task, spin);
        } else {
            if (++ticks == TICKS_PER_THOROUGH_PROBE)
                placement_release(task);
            allow_next_tick();
        }
    }
    scheduler_after_call(task);
}

void scheduler_after_call(Task *task)
{
    if (VG_(is_exiting)(task->tid))
        return;
    come_back(task);
    if (VG_(is_exiting)(task->tid))
        return;
    deadlines_expire();
    signals_take(task);
}

void scheduler_on_exit(Task *task)
{
    if (task == holder)
        spinning_end_turn(SPIN_NONE);
    tasks_remove(task);
    if (task == holder && tasks_count() > 0)
        hand_over();
}

void scheduler_on_fork_in_child(Task *task)
{
    while (tasks_count() > 1)
        tasks_remove(tasks_first() != task ? tasks_first() : task->next);
    task->system_id = VG_(gettid)();
    task->id_word = 0;
}

WaitEnd scheduler_wait(const Wait *wait)
{
    Task *task = task_of(wait->call->tid);
    tl_assert(task == holder && task->state == TASK_READY);
    task->wait = wait;
    task->state = TASK_WAITING;
    if (wait->deadline != NEVER)
        deadline_set(&task->deadline, wait->deadline);
    signals_start_wait(task);
    while (task->state == TASK_WAITING && !VG_(is_exiting)(task->tid)) {
        signals_take(task);
        if (task->state == TASK_WAITING && !VG_(is_exiting)(task->tid))
            pass_turn(task, SPIN_NONE);
    }
    const WaitEnd end = VG_(is_exiting)(task->tid) ? WAIT_INTERRUPTED : task->wait_end;
    if (end != WAIT_INTERRUPTED)
        signals_end_wait(task);
    deadline_cancel(&task->deadline);
    tasks_unqueue(task); /* it may have been woken after it was given the turn to let time pass */
    task->state = TASK_READY;
    task->wait = NULL;
    return end;
}

Bool scheduler_runs_without(const Task *task)
{
    const Task *other = tasks_first();
    while (other != NULL && (other == task || other->state == TASK_AWAY))
        other = other->next;
    return other != NULL;
}

void scheduler_enter_kernel(Task *task, ULong patience)
{
    tl_assert(task == holder);
    if (tasks_count() > 1 && patience == 0) {
        send_holder_away();
    } else if (tasks_count() > 1) {
        patience_end = clocks_real(VKI_CLOCK_MONOTONIC) + patience;
    }
}

void scheduler_leave_kernel(const Task *task)
{
    if (task == holder)
        patience_end = NEVER;
}
