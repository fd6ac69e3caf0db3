#include "runtime/heap.h"

#include "base/memory.h"
#include "runtime/live_blocks.h"

/* Under --skip-plt=no, stubs and the lazy binder stand between the calling line and malloc. */
static Bool is_go_between(const Frame *frame)
{
    const Function *function = frame->edge->callee;
    return function->is_stub || ((frame->flags & FRAME_TAIL) && frame[-1].edge->callee->is_stub &&
                                 function->object->is_loader);
}

static void charge(Site *site, Event blocks, ULong bytes)
{
    const Frame *owner = running.top;
    for (; is_go_between(owner); owner--)
        site = owner->edge->site;
    if (site_is_origin(site))
        return;
    frames_charge_site(owner, site, blocks, 1);
    frames_charge_site(owner, site, blocks + 1, bytes);
}

/* An unknown block has size 0. */
static ULong take_block(Addr address)
{
    HeapBlock block = {0};
    live_blocks_take(address, &block);
    return block.size;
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

Bool heap_enter(const Edge *edge)
{
    PendingAllocation *call = &running.stack->allocation;
    if (call->allocator != ALLOCATOR_NONE)
        return False;
    call->allocator = edge->callee->allocator;
    call->site = edge->site;
    read_arguments(call);
    /* The old block goes now: another thread can be given its address before this call returns. */
    if (call->pointer != 0 && call->allocator != ALLOCATOR_POSIX_MEMALIGN)
        call->old_size = take_block(call->pointer);
    if (call->pointer != 0 && call->allocator == ALLOCATOR_FREE)
        charge(call->site, EVENT_FREES, call->old_size);
    return True;
}

/* 0 if the call failed. */
static Addr new_block(const PendingAllocation *call)
{
    const UWord result = arch_result(&live->registers);
    if (call->allocator != ALLOCATOR_POSIX_MEMALIGN)
        return result;
    const Addr *stored = (Int)result == 0 ? client_readable(call->pointer, sizeof *stored) : NULL;
    return stored != NULL ? *stored : 0;
}

static void finish_call(const PendingAllocation *call, Bool returned)
{
    const Addr address = returned ? new_block(call) : 0;
    if (call->pointer != 0 && call->allocator != ALLOCATOR_POSIX_MEMALIGN) {
        if (address != 0 || (returned && call->size == 0))
            charge(call->site, EVENT_FREES, call->old_size);
        else
            live_blocks_add(call->pointer, &(HeapBlock){call->old_size});
    }
    if (address != 0) {
        live_blocks_add(address, &(HeapBlock){call->size});
        charge(call->site, EVENT_ALLOCS, call->size);
    }
}

void heap_leave(Bool returned)
{
    PendingAllocation *call = &running.stack->allocation;
    if (call->allocator != ALLOCATOR_FREE)
        finish_call(call, returned);
    call->allocator = ALLOCATOR_NONE;
}
