/* What happens when a block has run: it is counted, and its accesses go through the caches.
 *
 * One helper call does this for a whole block. It tests each access for a hit in straight-line code
 * and leaves that only for a miss. docs/architecture.md compares this with tests in the IR. */
#ifndef CGPROF_RUNTIME_EXECUTION_H
#define CGPROF_RUNTIME_EXECUTION_H

#include "runtime/live.h"

typedef void BlockHelper(Guest *guest, Block *block);

/* Starts with empty caches; also empties them later. */
void execution_reset_caches(void);
/* Whether accesses near each other may be tested as one run, by its first and last byte. */
Bool execution_tests_runs(void);

/* The helper that counts this block under --cache-sim=yes. */
BlockHelper *execution_helper(const Block *block);
/* Moves one execution of a skipped function's block to the site that pays for it. */
void execution_charge_payer(Guest *guest, Block *block);
/* If a fault ended a block early, counts the instructions before the one at `ip`. */
void execution_count_interrupted(Addr ip);

#endif
