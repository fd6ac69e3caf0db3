#include "runtime/heap/requests.h"

#include "base/warnings.h"
#include "runtime/heap/heap.h"
#include "runtime/heap/pools.h"
#include "runtime/state/tracking.h"

static void announce(HeapCalls *calls, Requester requester, PoolId pool, Addr address, ULong size)
{
    if (address == 0)
        return;
    if (pools_overlap(pool, address, size) && !tracking_has_gaps())
        warning_add("an announced block overlaps one of its pool that was not freed. Both count as "
                    "allocations, and the older one ends without a free");
    pools_allocate(requester, pool, address, size);
    calls->latest_block = address;
    calls->front_has_delegated = True;
}

/* A block from malloc can be resized in place too. */
static void resize_in_place(Requester requester, Addr address, ULong size)
{
    HeapBlock old;
    if (pools_find(POOL_OF_MALLOCLIKE, address) != NULL) {
        pools_resize(requester, POOL_OF_MALLOCLIKE, address, address, size);
    } else if (pools_accept_size(address, size) && live_blocks_take(address, &old)) {
        if (!pools_end_supply(requester, address))
            ledger_free(requester, &old, False);
        const HeapBlock block = ledger_allocate(requester, size);
        live_blocks_add(address, &block, &old);
        ledger_note_resize(&block, old.size);
    }
}

/* An allocator that is watched as a function has its blocks counted already. */
static Bool counts_announced_blocks(const HeapCalls *calls)
{
    return frames_depth() > 0 && calls->native.allocator == NULL && !heap_is_in_declared(calls);
}

Bool heap_requests_handle(Site *site, const UWord *arguments, UWord *result)
{
    HeapCalls *calls = &running.stack->heap;
    const Bool counts = counts_announced_blocks(calls);
    const Requester requester =
        counts ? heap_requester(calls, frames_charged_site(site)) : (Requester){0};
    const UWord first = arguments[1], second = arguments[2], third = arguments[3];
    switch (arguments[0]) {
    case VG_USERREQ__MALLOCLIKE_BLOCK:
        announce(calls, requester, POOL_OF_MALLOCLIKE, counts ? first : 0, second);
        return True;
    case VG_USERREQ__MEMPOOL_ALLOC:
        announce(calls, requester, first, counts ? second : 0, third);
        return True;
    case VG_USERREQ__FREELIKE_BLOCK:
        calls->front_has_delegated |=
            pools_free(requester, POOL_OF_MALLOCLIKE, first, first == calls->latest_block);
        return True;
    case VG_USERREQ__MEMPOOL_FREE:
        calls->front_has_delegated |=
            pools_free(requester, first, second, second == calls->latest_block);
        return True;
    case VG_USERREQ__RESIZEINPLACE_BLOCK:
        if (counts)
            resize_in_place(requester, first, third);
        return True;
    case VG_USERREQ__MEMPOOL_CHANGE:
        if (counts && third != 0)
            pools_resize(requester, first, second, third, arguments[4]);
        return True;
    case VG_USERREQ__MEMPOOL_TRIM:
        pools_trim(requester, first, (Range){second, second + third});
        return True;
    case VG_USERREQ__CREATE_MEMPOOL:
        pools_create(first);
        return True;
    case VG_USERREQ__DESTROY_MEMPOOL:
        pools_destroy(requester, first);
        return True;
    case VG_USERREQ__MOVE_MEMPOOL:
        pools_rename(first, second);
        return True;
    case VG_USERREQ__MEMPOOL_EXISTS:
        *result = pools_exist(first);
        return True;
    default:
        return False;
    }
}
