/* The heap blocks that are allocated now, by address.
 *
 * Each megabyte of address space has a small hash table of its own. Neighbours in the heap are then
 * near each other here too, and growing never needs a second copy of everything. */
#ifndef CGPROF_RUNTIME_HEAP_LIVE_BLOCKS_H
#define CGPROF_RUNTIME_HEAP_LIVE_BLOCKS_H

#include "runtime/state/heap_calls.h"

/* True if it replaces a block at the same address. */
Bool live_blocks_add(Addr address, const HeapBlock *block, HeapBlock *replaced);
/* False for an unknown address. */
Bool live_blocks_take(Addr address, HeapBlock *block);
/* The last block that starts at or before an address. The first call sorts all blocks into an
 * index, which every later change then has to keep up. */
Bool live_blocks_find_before(Addr address, Addr *start, HeapBlock *block);

#endif
