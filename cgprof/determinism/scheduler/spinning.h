/* Sees when the running thread only waits for another, so that its turn can end early.
 *
 * A *hint* is a pause instruction, a yield, or a poll that found nothing. A few in a row end the
 * turn. While no thread does anything else it takes more and more, since changing threads is slow.
 *
 * A *probe* runs the thread one superblock at a time. If a loop goes round twice with the same
 * registers at each step, and counts nothing in memory, the thread is *stuck*: only another thread
 * can get it out. When all that can run are stuck, time may jump. The loop becomes a *site*, where
 * a probe starts after a few rounds, so a later wait there costs next to nothing.
 *
 * Such a loop may take and free a lock that another thread spins on. So several threads count as
 * stuck together only once each has been stopped at every place in its loop. */
#ifndef CGPROF_DETERMINISM_SCHEDULER_SPINNING_H
#define CGPROF_DETERMINISM_SCHEDULER_SPINNING_H

#include "determinism/scheduler/tasks.h"
#include "runtime/state/live.h"

typedef enum {
    SPIN_NONE,
    SPIN_UNKNOWN, /* run one more superblock, and ask again */
    SPIN_HINTED,
    SPIN_STUCK
} Spin;

/* Returns whether the turn is to start with a probe. */
Bool spinning_start_turn(Task *task);
/* At each checkpoint. A thorough probe finds longer loops. */
Spin spinning_judge(Bool is_thorough);
void spinning_end_turn(Spin spin);
/* Whether the last turn of a task in the queue has ended in spinning. */
Bool spinning_any_is_queued(void);
/* Of the tasks in the queue, as things stand now. */
Bool spinning_all_are_stuck(void);

void spinning_note_syscall(Syscall syscall);
void spinning_note_empty_poll(void);

/* While translating a superblock. The site is NULL if there is none. */
typedef struct SpinSite SpinSite;
SpinSite *spinning_site_at(Addr address);
void spinning_set_counts_in_memory(Addr address, Bool counts);

/* Helpers for translated code. */
void spinning_on_pause(Guest *guest);
void spinning_on_site(Guest *guest, SpinSite *site);

#endif
