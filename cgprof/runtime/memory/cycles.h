/* This run's cycle model, which all threads share, and the charging of what it finds. */
#ifndef CGPROF_RUNTIME_MEMORY_CYCLES_H
#define CGPROF_RUNTIME_MEMORY_CYCLES_H

#include "model/counts/timed_blocks.h"
#include "runtime/state/live.h"

/* Translated code leaves a block's addresses here, in order. */
extern uint64_t cycles_addresses[TRACE_MAX_UOPS];

void cycles_run(Guest *guest, TimedBlock *block, Addr next);

/* The rest do nothing without --cycle-sim=yes. */

/* Starts with a core that has run nothing; also empties it later. */
void cycles_reset(void);
/* Says whether the first touch of these pages will be a fault. */
void cycles_set_fresh(Addr start, SizeT size, Bool is_fresh);
/* For when code is to run unseen, and may touch any page. */
void cycles_forget_fresh(void);

#endif
