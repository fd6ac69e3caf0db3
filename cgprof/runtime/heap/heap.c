#include "runtime/heap/heap.h"

#include "base/memory.h"
#include "options/options.h"
#include "runtime/data/data.h"
#include "runtime/heap/pools.h"
#include "runtime/heap/unseen.h"
#include "runtime/state/tracking.h"

static Bool has_freed_pool_block; /* of POOL_OF_FUNCTIONS, by a function that only frees */

static ULong now(void)
{
    return live->shared.clock[EVENT_IR];
}

Bool heap_is_in_allocator(void)
{
    const HeapCalls *calls = &running.stack->heap;
    return calls->native.allocator != NULL || calls->front.allocator != NULL;
}

Requester heap_requester(const HeapCalls *calls, Site *site)
{
    if (calls->front.allocator != NULL)
        return ledger_requester(calls->front.site, running.stack->frames + calls->front_caller);
    return ledger_requester(site, running.top);
}

Bool heap_is_in_declared(const HeapCalls *calls)
{
    return calls->front.allocator != NULL && calls->front.allocator->kind == ALLOCATOR_DECLARED;
}

static UWord argument(UInt number)
{
    return number != 0 ? arch_argument(&live->registers, number) : 0;
}

static void start_call(PendingAllocation *call, const Edge *edge)
{
    const Allocator *allocator = call->allocator = edge->callee->allocator;
    call->is_out_of_memory = False;
    call->site = edge->site;
    call->start = now();
    call->old = (HeapBlock){0};
    call->old_address = argument(allocator->block);
    call->result_address = argument(allocator->result);
    call->size = argument(allocator->size);
    if (allocator->count != 0 &&
        __builtin_mul_overflow(call->size, argument(allocator->count), &call->size))
        call->size = ~0ULL;
}

/* 0 if the call failed. */
static Addr result_of(const PendingAllocation *call)
{
    const UWord result = arch_result(&live->registers);
    if (call->allocator->result == 0)
        return result;
    const Addr *stored =
        (Int)result == 0 ? client_readable(call->result_address, sizeof *stored) : NULL;
    return stored != NULL ? *stored : 0;
}

/* A resize that returns no block has failed, unless it was asked for none. */
static Bool has_freed_old_block(const PendingAllocation *call, Bool returned, Addr address)
{
    return call->old_address != 0 && (address != 0 || (returned && call->size == 0));
}

static void note_allocation(HeapCalls *calls, const PendingAllocation *call, Addr address,
                            const HeapBlock *block)
{
    calls->latest_block = address;
    HeapSite *site = ledger_site(block);
    if (site != NULL)
        site->counts.allocating += now() - call->start;
    if (call->old_address != 0)
        ledger_note_resize(block, call->old.size);
}

static void note_time_to_free(const PendingAllocation *call)
{
    HeapSite *site = ledger_site(&call->old);
    if (site != NULL && running.collecting)
        site->counts.freeing += now() - call->start;
}

static void add_native_block(const Site *site, Addr address, const HeapBlock *block)
{
    HeapBlock replaced;
    if (LIKELY(!live_blocks_add(address, block, &replaced)))
        return;
    unseen_note_reused_block(site);
    if (!pools_end_supply((Requester){0}, address))
        ledger_lose(&replaced);
}

static void free_native_block(const HeapCalls *calls, const PendingAllocation *call)
{
    const Requester requester = heap_requester(calls, call->site);
    if (LIKELY(!pools_are_used) || !pools_end_supply(requester, call->old_address))
        ledger_free(requester, &call->old, call->old_address == calls->latest_block);
}

static NEVER_INLINE void meet_unknown_block(const HeapCalls *calls, PendingAllocation *call)
{
    if (heap_is_in_declared(calls) && calls->front.old.birth != 0) { /* which frees that itself */
        call->old_address = 0;
    } else if (pools_free(heap_requester(calls, call->site), POOL_OF_FUNCTIONS, call->old_address,
                          False)) {
        has_freed_pool_block = True;
        call->old_address = 0;
    } else if (!tracking_has_gaps()) { /* with gaps, it counts as a block of 0 bytes */
        unseen_note_unknown_block(call->site);
        call->old_address = 0;
    }
}

/* A new-handler and the throw of bad_alloc use the heap on their own account, while operator new
 * waits. Its own next try is still part of it. */
static NEVER_INLINE Bool set_aside(PendingAllocation *call, Site *site)
{
    const Allocator *caller = ledger_requester(site, running.top).frame->edge->callee->allocator;
    if (caller != NULL && caller->kind == ALLOCATOR_NATIVE)
        return False;
    PendingAllocation *outer = memory_new(sizeof *outer);
    *outer = *call;
    call->outer = outer;
    return True;
}

static NEVER_INLINE void resume_outer(PendingAllocation *call)
{
    PendingAllocation *outer = call->outer;
    *call = *outer;
    VG_(free)(outer);
}

static BlockEnd how_old_block_ends(const PendingAllocation *call)
{
    return call->allocator->size == 0 ? BLOCK_FREED : BLOCK_MOVED;
}

static Bool enter_native(HeapCalls *calls, const Edge *edge)
{
    PendingAllocation *call = &calls->native;
    if (call->allocator != NULL &&
        !(UNLIKELY(call->is_out_of_memory) && set_aside(call, edge->site)))
        return False;
    start_call(call, edge);
    calls->front_has_delegated = True;
    /* The old block goes now: another thread can be given its address before this call returns. */
    if (call->old_address != 0 && !live_blocks_take(call->old_address, &call->old))
        meet_unknown_block(calls, call);
    data_end_block(call->old_address, call->old.size, how_old_block_ends(call));
    if (call->old_address != 0 && call->allocator->size == 0)
        free_native_block(calls, call);
    return True;
}

/* Frees the call's old block if that is a pool's, and is still the one that the call was given. */
static void free_pool_block(const HeapCalls *calls, const PendingAllocation *call)
{
    const HeapBlock *block = pools_find(POOL_OF_FUNCTIONS, call->old_address);
    if (block == NULL || block->birth != call->old.birth)
        return;
    data_end_block(call->old_address, block->size, how_old_block_ends(call));
    pools_free(heap_requester(calls, call->site), POOL_OF_FUNCTIONS, call->old_address,
               call->old_address == calls->latest_block);
}

/* A next try through some helper looks like a new-handler's call, and has been counted as one. */
static Bool is_counted(const PendingAllocation *call, Addr address)
{
    HeapBlock block;
    if (LIKELY(!call->is_out_of_memory) || !live_blocks_take(address, &block))
        return False;
    add_native_block(call->site, address, &block);
    return True;
}

/* After a resize that has failed. */
static void keep_old_block(const PendingAllocation *call)
{
    add_native_block(call->site, call->old_address, &call->old);
    if (options.data && ledger_site(&call->old) != NULL)
        layout_add_block((Range){call->old_address, call->old_address + call->old.size},
                         ledger_site(&call->old), False);
}

static void finish_native_allocation(HeapCalls *calls, Bool returned)
{
    const PendingAllocation *call = &calls->native;
    const Addr address = returned ? result_of(call) : 0;
    if (has_freed_old_block(call, returned, address))
        free_native_block(calls, call);
    else if (call->old_address != 0)
        keep_old_block(call);
    if (address == 0 || is_counted(call, address))
        return;
    const Requester requester = heap_requester(calls, call->site);
    if (UNLIKELY(heap_is_in_declared(calls))) {
        /* The declared function's old block, if it was resized in place or its memory reused. */
        if (calls->front.old_address - address < call->size ||
            address - calls->front.old_address < calls->front.old.size)
            free_pool_block(calls, &calls->front);
        const HeapBlock supply = ledger_hold(requester, call->size);
        add_native_block(call->site, address, &supply);
        pools_add_supply(address, &supply);
    } else {
        const HeapBlock block = ledger_allocate(requester, call->size);
        add_native_block(call->site, address, &block);
        ledger_place_block(requester, address, call->size);
        note_allocation(calls, call, address, &block);
    }
}

static void leave_native(HeapCalls *calls, Bool returned)
{
    PendingAllocation *call = &calls->native;
    if (call->allocator->size != 0)
        finish_native_allocation(calls, returned);
    else
        note_time_to_free(call);
    call->allocator = NULL;
    if (UNLIKELY(call->outer != NULL))
        resume_outer(call);
}

static Bool enter_front(HeapCalls *calls, const Edge *edge)
{
    if (heap_is_in_allocator()) {
        calls->front_has_delegated |=
            edge->callee->allocator->kind == ALLOCATOR_DECLARED && !heap_is_in_declared(calls);
        return False;
    }
    PendingAllocation *call = &calls->front;
    start_call(call, edge);
    calls->front_caller = frames_depth();
    calls->front_has_delegated = False;
    unseen_rust.entered += call->allocator->kind == ALLOCATOR_RUST && call->allocator->block == 0;
    const HeapBlock *old = pools_find(POOL_OF_FUNCTIONS, call->old_address);
    if (old != NULL)
        call->old = *old;
    if (old != NULL && call->allocator->size == 0) {
        has_freed_pool_block = True;
        free_pool_block(calls, call);
    }
    return True;
}

/* A block that is in no pool is left to the native allocator, but that may have been inlined. */
static void finish_front_free(const HeapCalls *calls, PendingAllocation *call)
{
    if (call->old.birth != 0) {
        free_pool_block(calls, call);
    } else if (calls->front_has_delegated) {
        return;
    } else if (live_blocks_take(call->old_address, &call->old) || tracking_has_gaps()) {
        data_end_block(call->old_address, call->old.size, how_old_block_ends(call));
        free_native_block(calls, call);
    } else {
        unseen_note_unknown_block(call->site);
    }
}

/* A wrapper's supply is its very block, and ends with that, whether or not the native free is seen.
 */
static void drop_needless_supply(Addr address, ULong size)
{
    HeapBlock supply;
    if (!live_blocks_take(address, &supply))
        return;
    if (supply.size != size || !pools_end_supply((Requester){0}, address))
        live_blocks_add(address, &supply, &supply);
}

static void leave_front(HeapCalls *calls, Bool returned)
{
    PendingAllocation *call = &calls->front;
    const Addr address = returned && call->allocator->size != 0 ? result_of(call) : 0;
    const Bool is_rust = call->allocator->kind == ALLOCATOR_RUST;
    if (has_freed_old_block(call, returned, address))
        finish_front_free(calls, call);
    if (call->allocator->size == 0)
        note_time_to_free(call);
    if (address != 0 &&
        !(is_rust && calls->front_has_delegated && address == calls->latest_block)) {
        unseen_rust.has_own_allocator |= is_rust && !calls->front_has_delegated;
        if (!is_rust && calls->front_has_delegated)
            drop_needless_supply(address, call->size);
        /* An arena's blocks all end at once, and no function is called for them. */
        if (has_freed_pool_block && pools_overlap(POOL_OF_FUNCTIONS, address, call->size))
            unseen_note_reused_block(call->site);
        const HeapBlock block = pools_allocate(heap_requester(calls, call->site), POOL_OF_FUNCTIONS,
                                               address, call->size);
        note_allocation(calls, call, address, &block);
    }
    call->allocator = NULL;
}

Bool heap_enter(const Edge *edge)
{
    HeapCalls *calls = &running.stack->heap;
    const AllocatorKind kind = edge->callee->allocator->kind;
    if (LIKELY(kind == ALLOCATOR_NATIVE))
        return enter_native(calls, edge);
    if (kind == ALLOCATOR_RUST || kind == ALLOCATOR_DECLARED)
        return enter_front(calls, edge);
    if (kind == ALLOCATOR_CLONE && !heap_is_in_allocator())
        unseen_note_clone(edge->callee);
    calls->native.is_out_of_memory |= kind == ALLOCATOR_OUT_OF_MEMORY;
    unseen_rust.announced += kind == ALLOCATOR_RUST_MARKER && !heap_is_in_allocator();
    return False;
}

void heap_leave(Bool returned)
{
    HeapCalls *calls = &running.stack->heap;
    if (calls->native.allocator != NULL)
        leave_native(calls, returned);
    else
        leave_front(calls, returned);
}
