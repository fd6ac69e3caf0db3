/* Counting a block in the cases that translated code leaves to C. */
#ifndef CGPROF_RUNTIME_STATE_EXECUTION_H
#define CGPROF_RUNTIME_STATE_EXECUTION_H

#include "runtime/state/live.h"

/* One execution, without its accesses to the caches. */
void execution_count(const Block *block);
/* Moves one execution of a skipped function's block to the site that called that function. */
void execution_charge_caller(Guest *guest, Block *block);
/* A block that may fault keeps this in the registers' spare word until it is counted, and then
 * clears the low byte. */
UInt execution_mark(const Block *block);
/* If a fault ended the thread's block early, counts the instructions before the faulting one.
 * Returns their block, or NULL. */
const Block *execution_count_interrupted(ThreadId tid);

#endif
