/* Watches the program's own allocation functions: arguments on the way in, the result on the way
 * out. They come in three kinds.
 *
 * - A *native* one is malloc or its like. Only the outermost counts, since operator new calls
 * malloc.
 * - A *declared* one, from --allocator, stands in front of those. Its blocks count, and what it
 *   takes from a native one is a supply (runtime/heap/pools.h).
 * - *Rust's* entry points stand in front too. Where one passes on a native allocator's block, that
 *   block counts, for the entry point's caller. Any other block counts like a declared one's. */
#ifndef CGPROF_RUNTIME_HEAP_HEAP_H
#define CGPROF_RUNTIME_HEAP_HEAP_H

#include "runtime/heap/ledger.h"

/* Call before the frame is pushed. Returns False if the call is the allocator's own business. */
Bool heap_enter(const Edge *edge);
/* Call after that frame is popped; `returned` is False if it was unwound. */
void heap_leave(Bool returned);

Bool heap_is_in_allocator(void);
Bool heap_is_in_declared(const HeapCalls *calls);
/* For a call or a request at this site: the caller of whatever stands in front, or else that site.
 */
Requester heap_requester(const HeapCalls *calls, Site *site);

#endif
