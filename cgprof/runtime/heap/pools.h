/* Blocks that a program hands out from memory of its own: those that it announces with valgrind.h's
 * requests, and those of declared allocators.
 *
 * No byte counts twice. A block in which another pool's block appears, be it from malloc or from a
 * pool, becomes a *supply*: its allocation is struck out, its free will be no event, and only the
 * bytes that it has not handed out are live. A supply that ends frees the blocks in it.
 *
 * A new block that overlaps one of its own pool shows that the older one has ended unseen. */
#ifndef CGPROF_RUNTIME_HEAP_POOLS_H
#define CGPROF_RUNTIME_HEAP_POOLS_H

#include "runtime/heap/ledger.h"

/* The address by which the program knows a pool, or one of these. */
typedef UWord PoolId;
#define POOL_OF_MALLOCLIKE (~(PoolId)0)
#define POOL_OF_FUNCTIONS (~(PoolId)1)

/* Until then there is nothing here to look for. */
extern Bool pools_are_used;

/* False, with a warning, for a block that no program can have. pools_allocate ignores those. */
Bool pools_accept_size(Addr address, ULong size);
HeapBlock pools_allocate(Requester requester, PoolId id, Addr address, ULong size);
/* NULL if the pool has no block there. Valid until the next change. */
const HeapBlock *pools_find(PoolId id, Addr address);
/* Whether a new block would take the place of one of its own pool. */
Bool pools_overlap(PoolId id, Addr address, ULong size);
/* False if the pool has no block there. */
Bool pools_free(Requester requester, PoolId id, Addr address, Bool is_temporary);
/* Gives a block another place or size, as realloc does. An unknown one is just allocated. */
void pools_resize(Requester requester, PoolId id, Addr old_address, Addr address, ULong size);

/* For a block of a native allocator that ledger_hold has made. */
void pools_add_supply(Addr address, const HeapBlock *block);
/* For a block of a native allocator that ends. False, with nothing done, unless it is a supply. */
Bool pools_end_supply(Requester requester, Addr address);

void pools_create(PoolId id);
Bool pools_exist(PoolId id);
void pools_rename(PoolId id, PoolId new_id);
/* Frees the pool's blocks outside the range, and cuts those that reach into it. */
void pools_trim(Requester requester, PoolId id, Range kept);
void pools_destroy(Requester requester, PoolId id);

/* The memory has been unmapped. */
void pools_forget(Range range);

#endif
