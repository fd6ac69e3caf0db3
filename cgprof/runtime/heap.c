#include "runtime/heap.h"

#include "base/memory.h"
#include "base/options.h"
#include "model/heap_sites.h"

static Bool may_have_missed_blocks;

void heap_expect_unseen_blocks(void)
{
    may_have_missed_blocks = True;
}

static ULong now(void)
{
    return live->shared.clock[EVENT_IR];
}

/* Wrappers stand between the line that pays and malloc. So do stubs and the lazy binder, under
 * --skip-plt=no. */
static Bool is_go_between(const Frame *frame)
{
    const Function *function = frame->edge->callee;
    if (function->is_stub || function->is_wrapper)
        return !site_is_origin(frame->edge->site);
    return (frame->flags & FRAME_TAIL) && frame[-1].edge->callee->is_stub &&
           function->object->is_loader;
}

/* The line that pays for a call of the allocator, and the frame that it is in. */
typedef struct {
    Site *site; /* NULL if nothing is counted */
    const Frame *frame;
} Payer;

static Payer payer_of(Site *site)
{
    const Frame *frame = running.top;
    if (UNLIKELY(!options.skip_plt || (options.rules_given & RULE_ALLOC_FN))) {
        for (; is_go_between(frame); frame--)
            site = frame->edge->site;
        site = site_outside_inlined_wrappers(site);
    }
    return (Payer){running.collecting && !site_is_origin(site) ? site : NULL, frame};
}

static void charge(Payer payer, Event blocks, ULong bytes)
{
    if (payer.site != NULL)
        frames_charge_site_pair(payer.frame, payer.site, blocks, bytes);
}

static void note_death(const HeapBlock *block, Bool is_temporary)
{
    if (block->site == 0)
        return;
    HeapSite *site = heap_site_get(block->site);
    heap_site_free(site, block->size, now());
    site->counts.freed++;
    site->counts.temporary += is_temporary;
    site->counts.lifetime =
        VG_MIN(site->counts.lifetime + (now() - block->birth), CGPROF_HEAP_MAX_LIFETIME);
}

static void free_old_block(const PendingAllocation *call)
{
    charge(payer_of(call->site), EVENT_FREES, call->old.size);
    note_death(&call->old, call->pointer == call->latest_block);
}

static void add_block(Addr address, const HeapBlock *block)
{
    HeapBlock replaced;
    if (UNLIKELY(live_blocks_add(address, block, &replaced))) /* its free went unseen */
        note_death(&replaced, False);
}

static ULong product(ULong count, ULong size)
{
    ULong bytes;
    return __builtin_mul_overflow(count, size, &bytes) ? ~0ULL : bytes;
}

static void read_arguments(PendingAllocation *call)
{
    const UWord first = arch_argument(&live->registers, 0);
    const UWord second = arch_argument(&live->registers, 1);
    const UWord third = arch_argument(&live->registers, 2);
    call->pointer = 0;
    switch (call->allocator) {
    case ALLOCATOR_MALLOC:
        call->size = first;
        return;
    case ALLOCATOR_CALLOC:
        call->size = product(first, second);
        return;
    case ALLOCATOR_MEMALIGN:
        call->size = second;
        return;
    case ALLOCATOR_POSIX_MEMALIGN:
        call->size = third;
        break;
    case ALLOCATOR_REALLOCARRAY:
        call->size = product(second, third);
        break;
    default:
        call->size = second;
    }
    call->pointer = first;
}

static Bool has_old_block(const PendingAllocation *call)
{
    return call->pointer != 0 && call->allocator != ALLOCATOR_POSIX_MEMALIGN;
}

/* A new-handler and the throw of bad_alloc use the heap on their own account, while operator new
 * waits. Its own next try is still part of it. */
static NEVER_INLINE Bool set_aside(PendingAllocation *call, Site *site)
{
    const Allocator caller = payer_of(site).frame->edge->callee->allocator;
    if (caller != ALLOCATOR_NONE && caller != ALLOCATOR_OUT_OF_MEMORY)
        return False;
    PendingAllocation *outer = memory_new(sizeof *outer);
    *outer = *call;
    call->outer = outer;
    return True;
}

static NEVER_INLINE void resume_outer(PendingAllocation *call)
{
    PendingAllocation *outer = call->outer;
    outer->latest_block = call->latest_block;
    *call = *outer;
    VG_(free)(outer);
}

Bool heap_enter(const Edge *edge)
{
    PendingAllocation *call = &running.stack->allocation;
    if (UNLIKELY(edge->callee->allocator == ALLOCATOR_OUT_OF_MEMORY)) {
        call->is_out_of_memory = True;
        return False;
    }
    if (call->allocator != ALLOCATOR_NONE &&
        !(UNLIKELY(call->is_out_of_memory) && set_aside(call, edge->site)))
        return False;
    call->allocator = edge->callee->allocator;
    call->is_out_of_memory = False;
    call->site = edge->site;
    call->start = now();
    call->old = (HeapBlock){0};
    read_arguments(call);
    if (!has_old_block(call))
        return True;
    /* The old block goes now: another thread can be given its address before this call returns. */
    if (!live_blocks_take(call->pointer, &call->old) && !may_have_missed_blocks)
        call->pointer = 0; /* not the program's: glibc frees its cache like this as a thread ends */
    else if (call->allocator == ALLOCATOR_FREE)
        free_old_block(call);
    return True;
}

/* 0 if the call failed. */
static Addr result_of(const PendingAllocation *call)
{
    const UWord result = arch_result(&live->registers);
    if (call->allocator != ALLOCATOR_POSIX_MEMALIGN)
        return result;
    const Addr *stored = (Int)result == 0 ? client_readable(call->pointer, sizeof *stored) : NULL;
    return stored != NULL ? *stored : 0;
}

static void allocate(PendingAllocation *call, Addr address)
{
    const Payer payer = payer_of(call->site);
    HeapSite *site = payer.site != NULL ? heap_site_for(payer.site, payer.frame->context) : NULL;
    add_block(address, &(HeapBlock){call->size, now(), site != NULL ? site->id : 0});
    call->latest_block = address;
    if (site == NULL)
        return;
    charge(payer, EVENT_ALLOCS, call->size);
    heap_site_allocate(site, call->size, now());
    site->counts.allocating += now() - call->start;
    if (has_old_block(call)) {
        site->counts.reallocations++;
        site->counts.growth += call->size - VG_MIN(call->size, call->old.size);
    }
}

/* A next try through some helper looks like a new-handler's call, and has been counted as one. */
static Bool is_counted(const PendingAllocation *call, Addr address)
{
    HeapBlock block;
    if (LIKELY(!call->is_out_of_memory) || !live_blocks_take(address, &block))
        return False;
    add_block(address, &block);
    return True;
}

static void finish_allocation(PendingAllocation *call, Bool returned)
{
    const Addr address = returned ? result_of(call) : 0;
    if (has_old_block(call) && (address != 0 || (returned && call->size == 0)))
        free_old_block(call);
    else if (has_old_block(call))
        add_block(call->pointer, &call->old);
    if (address != 0 && !is_counted(call, address))
        allocate(call, address);
}

void heap_leave(Bool returned)
{
    PendingAllocation *call = &running.stack->allocation;
    if (call->allocator != ALLOCATOR_FREE)
        finish_allocation(call, returned);
    else if (call->old.site != 0 && running.collecting)
        heap_site_get(call->old.site)->counts.freeing += now() - call->start;
    call->allocator = ALLOCATOR_NONE;
    if (UNLIKELY(call->outer != NULL))
        resume_outer(call);
}
