/* Makes signals from inside the process arrive at a repeatable instruction.
 *
 * The core keeps signals blocked, and takes them only when it polls or a thread enters the kernel.
 * So a signal stays pending in the kernel until its thread has the turn and polls. Whoever sends
 * one marks that thread as signalled. */
#ifndef CGPROF_DETERMINISM_SCHEDULER_SIGNALS_H
#define CGPROF_DETERMINISM_SCHEDULER_SIGNALS_H

#include "determinism/scheduler/tasks.h"

static inline SignalSet signal_set_of(Int signal)
{
    return 1ULL << (signal - 1);
}

/* The mask that the program has asked for. */
SignalSet signals_mask(const Task *task);
/* The running thread takes on the mask of its wait, if that has one, and puts it off again. */
void signals_start_wait(Task *task);
void signals_end_wait(const Task *task);
/* Those that some thread in the tool has unblocked, or waits for. */
SignalSet signals_accepted(void);
/* Whether a signal from outside could make a thread run a handler. */
Bool signals_may_be_handled(void);
/* The oldest thread that would take it now, or NULL. */
Task *signals_find_taker(Int signal);
/* The target is NULL for the process as a whole. */
Bool signals_is_pending(const Task *target, Int signal);
/* Whether the thread has the core's own signal blocked, which it has not during a system call of
 * the program's. False if the kernel does not tell. */
Bool signals_show_core_runs(const Task *task);

void signals_mark(Task *task);
/* The process is sending this to itself. The target is NULL for the process as a whole. */
void signals_expect(Task *target, Int signal);
/* Sends it, too. */
void signals_raise(Task *target, vki_siginfo_t info);
/* Marks a taker for each of the process's pending signals, and drops those that are ignored.
 * Returns whether any was marked. */
Bool signals_route(void);

/* The running thread looks for signals, if it is marked. One that has a handler, or is fatal, ends
 * its wait. So does one that it awaits, which is left pending. */
void signals_take(Task *task);
/* The program is given a signal, by a handler or by asking. */
void signals_note_received(Int signal);
/* Before the core saves the thread's state for a handler. */
void signals_before_handler(Task *task, Int signal);

#endif
