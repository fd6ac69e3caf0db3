/* What happens when a block has run: it is counted, and its accesses go through the caches.
 *
 * One helper call does this for a whole block. It tests each access for a hit in straight-line code
 * and leaves that only for a miss. docs/architecture.md compares this with tests in the IR. */
#ifndef CGPROF_RUNTIME_EXECUTION_H
#define CGPROF_RUNTIME_EXECUTION_H

#include "runtime/live.h"

/* A hit needs only the arguments, which lie in the translated code. Reading the block instead was
 * 40% of a helper's time on SQLite, in misses of the host's cache. */
typedef void BlockHelper(Guest *guest, Block *block, UWord counting, Addr first_line, UWord spans);

typedef struct {
    BlockHelper *helper;
    UWord counting, first_line, spans;
} BlockCall;

/* The call that counts this block under --cache-sim=yes. */
BlockCall execution_call(const Block *block);
/* Moves one execution of a skipped function's block to the site that pays for it. */
void execution_charge_payer(Guest *guest, Block *block);
/* If a fault ended a block early, counts the instructions before the one at `ip`. */
void execution_count_interrupted(Addr ip);

#endif
