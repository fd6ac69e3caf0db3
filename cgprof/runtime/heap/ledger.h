/* Enters allocations and frees in the books: as events of the line that asked for them, and in the
 * heap profile. It can also strike an allocation out again, for a block that turns out to be a
 * pool's supply of memory. */
#ifndef CGPROF_RUNTIME_HEAP_LEDGER_H
#define CGPROF_RUNTIME_HEAP_LEDGER_H

#include "model/counts/heap_sites.h"
#include "runtime/heap/live_blocks.h"
#include "runtime/state/frames.h"

/* The line that is charged for a call of an allocator, and the frame that it is in. */
typedef struct {
    Site *site; /* NULL if no line asked */
    const Frame *frame;
} Requester;

/* For a site in this frame's function. Looks past stubs and the wrappers of --alloc-fn. */
Requester ledger_requester(Site *site, const Frame *frame);

HeapBlock ledger_allocate(Requester requester, ULong size);
/* Tells the data profile where a new block is, also while nothing is collected. */
void ledger_place_block(Requester requester, Addr address, ULong size);
void ledger_free(Requester requester, const HeapBlock *block, Bool is_temporary);
/* Says that a new block takes the place of one of this size. */
void ledger_note_resize(const HeapBlock *block, ULong old_size);
/* For a block whose free went unseen: it stops being live, and there is no event. */
void ledger_lose(const HeapBlock *block);
/* NULL for a block that was allocated while nothing was collected. */
HeapSite *ledger_site(const HeapBlock *block);

/* A block that is live, but is no allocation: no event counts it. */
HeapBlock ledger_hold(Requester requester, ULong size);
/* Turns an allocation into such a block, as if it had been one from the start. */
void ledger_strike_out(const HeapBlock *block);
/* Changes how many of its bytes are live. With none, it does not count as a live block. */
void ledger_resize_held(const HeapBlock *block, ULong old_size, ULong new_size);

/* From now on any block may be struck out, however small. */
void ledger_expect_pools(void);

#endif
