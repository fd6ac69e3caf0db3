/* The scheduler's record of each thread, what it waits for, and the queue of those that can run.
 *
 * Nothing is ordered by the core's or the kernel's thread ids, which differ between runs. */
#ifndef CGPROF_DETERMINISM_SCHEDULER_TASKS_H
#define CGPROF_DETERMINISM_SCHEDULER_TASKS_H

#include "determinism/base/call.h"
#include "determinism/time/deadlines.h"

typedef ULong SignalSet;

typedef enum {
    WAIT_GOES_ON,
    WAIT_WOKEN, /* by tasks_wake, a ready file or an awaited signal */
    WAIT_TIMED_OUT,
    WAIT_INTERRUPTED /* a handler is about to run, or the process ends: the call is answered */
} WaitEnd;

/* What becomes of a call when a handler interrupts it. */
typedef enum {
    RESTART_NEVER,
    RESTART_IF_ASKED, /* by SA_RESTART */
    RESTART_ALWAYS
} Restart;

typedef struct {
    const Call *call;
    ULong deadline; /* can be NEVER */
    struct vki_pollfd *files;
    UWord file_count;
    SignalSet awaited;
    const SignalSet *mask; /* to have meanwhile; can be NULL */
    Bool is_for_outside;   /* another process could end it, so it is no deadlock */
    Restart restart;
    Word partial_result; /* if not 0, an interrupted call returns this */
} Wait;

typedef enum {
    TASK_READY, /* it has the turn, or is in the queue */
    TASK_WAITING,
    TASK_AWAY /* it blocks in the kernel, and has lost the turn */
} TaskState;

typedef struct Task Task;
struct Task {
    Deadline deadline; /* of its wait */
    ThreadId tid;
    Int system_id;
    TaskState state;
    const Wait *wait; /* from the start of a wait until the thread has seen its end */
    WaitEnd wait_end;
    SignalSet mask_before_wait;
    Bool is_signalled; /* it is to look for signals in its next turn, even while it waits */
    Bool is_queued;
    Task *next, *next_queued;
    ULong cpu_time;
    UInt yielding_wakes; /* so many of its next futex wakes end its turn */
    Addr id_word;        /* that is cleared and woken when it ends */

    /* For parking.c, placement.c and spinning.c. */
    Bool is_parked, is_being_unparked;
    Bool is_bound;
    UInt core;
    Bool has_spun;
    ULong stuck_epoch, hint_gap;
    UInt places_untried; /* in the loop that it is stuck in, at which no turn has ended yet */
};

void tasks_init(void);
/* A new task is in no queue. */
Task *tasks_add(ThreadId tid);
void tasks_remove(Task *task);

/* NULL if the thread has ended. */
Task *task_of(ThreadId tid);
Task *task_of_system_id(Int system_id);
/* The oldest. The others follow by `next`. */
Task *tasks_first(void);
UInt tasks_count(void);

/* A number below the limit. Seed 0 always gives the highest. */
ULong tasks_choose(ULong limit);

/* Last in the queue, unless it is there already. */
void tasks_enqueue(Task *task);
/* The same, at a place that the seed chooses. */
void tasks_enqueue_woken(Task *task);
/* Does nothing unless it is in the queue. */
void tasks_unqueue(Task *task);
/* NULL if the queue is empty. */
Task *tasks_dequeue(void);
Task *tasks_first_queued(void);
UInt tasks_queued_count(void);

/* Does nothing unless the task is waiting. */
void tasks_wake(Task *task, WaitEnd end);

#endif
