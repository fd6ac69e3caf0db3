/* Follows the core's scheduler: threads start, take turns, get signals, fork and end. */
#ifndef CGPROF_RUNTIME_PROCESS_THREADS_H
#define CGPROF_RUNTIME_PROCESS_THREADS_H

#include "runtime/state/collection.h"

void threads_init(void);
/* Makes a thread current. Any callback from the core that counts or dumps does this first. */
void threads_select(ThreadId tid);
/* By number, from 1 up to threads_end(). The name is brought up to date. */
const Thread *thread_get(UInt number);
UInt threads_end(void);
Bool threads_is_alive(ThreadId tid);
UInt threads_number_of(ThreadId tid);
UInt threads_alive(void);
Bool threads_any_in_region(void);

/* Leaves every frame of every thread. */
void threads_unwind_all(void);

/* Callbacks of the core. */
void threads_on_create(ThreadId parent, ThreadId child);
void threads_on_first_instruction(ThreadId tid);
void threads_on_exit(ThreadId tid);
void threads_on_start(ThreadId tid, ULong blocks);
void threads_on_stop(ThreadId tid);
void threads_on_signal(ThreadId tid);
void threads_on_sigreturn(ThreadId tid, Int signal);
void threads_on_fork_child(ThreadId tid);

#endif
