/* Counting a block in the cases that its own code, from backend/amd64/machine_code.c, does not cover. */
#ifndef CGPROF_RUNTIME_MEMORY_EXECUTION_H
#define CGPROF_RUNTIME_MEMORY_EXECUTION_H

#include "runtime/state/live.h"

/* Counts and simulates a block that is one guarded access. */
void execution_run_guarded(Guest *guest, Block *block, Addr address, UWord tick);
/* Moves one execution of a skipped function's block to the site that pays for it. */
void execution_charge_caller(Guest *guest, Block *block);
/* A block that may fault keeps this in the registers' spare word until it is counted, and then
 * clears the low byte. */
UInt execution_mark(const Block *block);
/* If a fault ended the thread's block early, counts the instructions before the faulting one. */
void execution_count_interrupted(ThreadId tid);

#endif
