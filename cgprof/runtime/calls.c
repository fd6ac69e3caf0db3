#include "runtime/calls.h"

#include "base/options.h"
#include "runtime/entry.h"
#include "runtime/execution.h"
#include "runtime/stacks.h"

static Edge *edge_to(Site *site, Addr target)
{
    if (site->last_edge->target == target)
        return site->last_edge;
    Edge *edge = site_edge(site, target);
    live_counts();
    return edge;
}

static Bool is_skipped_stub(const Function *function)
{
    return function->is_stub && function->is_skipped;
}

/* A call out of a skipped function is a call from the site that pays for that. */
static Edge *paid_edge(Edge *edge)
{
    const Function *caller = edge->site->function;
    Site *payer = caller->is_skipped && !caller->is_stub ? frames_payer(caller) : NULL;
    return payer != NULL ? edge_to(payer, edge->target) : edge;
}

static void call_slowly(Edge *edge, Addr sp, UInt flags)
{
    Addr left_sp = 0;
    if (running.stack->moved_from != 0 || sp >= running.top->sp)
        left_sp = stacks_prepare_call(edge->site->function, sp);
    entry_enter(paid_edge(edge), sp, flags | (left_sp != 0 ? FRAME_BOUNDARY : 0), True);
    running.top->left_sp = left_sp;
}

static void jump_slowly(Edge *edge, Addr sp, UInt flags, Arrival arrival)
{
    if (!stacks_arrive(edge, sp, arrival))
        entry_enter(paid_edge(edge), running.top->sp, flags | FRAME_TAIL, True);
}

static void transfer(Edge *edge, Addr sp, UInt flags)
{
    if (is_skipped_stub(edge->callee))
        live->calling = edge->site;
    else if (edge->site->is_call)
        call_slowly(edge, sp, flags);
    else
        jump_slowly(edge, sp, flags, ARRIVAL_JUMP);
}

/* The binder has found the function: the call starts over, as if it had gone there at once. */
static void leave_binder(Addr target)
{
    Site *site = running.top->edge->site;
    const Addr sp = running.top->sp;
    const UInt tail = running.top->flags & FRAME_TAIL;
    entry_leave(False);
    entry_enter(edge_to(site, target), sp, tail, True);
}

static NEVER_INLINE void follow_slowly(Guest *guest, Edge *edge)
{
    live = guest;
    if (!edge->site->is_call && (running.top->flags & FRAME_BINDER))
        leave_binder(edge->target);
    else
        transfer(edge, arch_sp(&guest->registers), 0);
}

ALWAYS_INLINE void step(Edge *edge)
{
    Context *from = running.top->context;
    if (edge->from != from) {
        edge->from = from;
        edge->to = context_step(from, edge->callee);
    }
}

ALWAYS_INLINE void call(Guest *guest, Edge *edge, UInt clocks)
{
    const Addr sp = arch_sp(&guest->registers);
    if (UNLIKELY(!edge->is_plain || running.top >= running.limit || sp >= running.top->sp)) {
        follow_slowly(guest, edge);
        return;
    }
    step(edge);
    guest->shared.counts[edge->slot]++;
    frames_push(&guest->shared, edge, sp, 0, clocks);
}

ALWAYS_INLINE void jump(Guest *guest, Edge *edge, UInt clocks)
{
    const Addr sp = arch_sp(&guest->registers);
    const UInt flags = running.top->flags & ~FRAME_HAS_RARE;
    if (UNLIKELY(!edge->is_plain || !edge->is_to_entry || running.top >= running.limit ||
                 sp != running.top->sp || (flags & FRAME_BINDER))) {
        follow_slowly(guest, edge);
        return;
    }
    step(edge);
    if (flags == (FRAME_PASSIVE | FRAME_TAIL))
        frames_pop(guest, clocks);
    guest->shared.counts[edge->slot]++;
    frames_push(&guest->shared, edge, sp, FRAME_TAIL, clocks);
}

static NEVER_INLINE Edge *find_edge_slowly(Guest *guest, Site *site, Addr target)
{
    live = guest;
    return edge_to(site, target);
}

ALWAYS_INLINE Edge *find_edge(Guest *guest, Site *site, Addr target)
{
    return LIKELY(site->last_edge->target == target) ? site->last_edge
                                                     : find_edge_slowly(guest, site, target);
}

/* A stub that was reached in some unusual way jumps on its own account. */
static Site *take_stub_caller(Guest *guest, Block *block)
{
    execution_charge_payer(guest, block);
    Site *site = guest->calling != NULL ? guest->calling : site_ending(block);
    guest->calling = NULL;
    return site;
}

ALWAYS_INLINE void leave_stub(Guest *guest, Block *block, Addr target, UInt clocks)
{
    Site *site = guest->calling;
    if (LIKELY(site != NULL && site->cost_slot != 0 && !site->function->is_skipped)) {
        ULong *counts = guest->shared.counts;
        counts[block->slot]--;
#pragma GCC unroll 3
        for (UInt i = 0; i < clocks; i++)
            counts[site->cost_slot + i] += block->cost[i];
        guest->calling = NULL;
    } else {
        site = take_stub_caller(guest, block);
    }
    Edge *edge = find_edge(guest, site, target);
    if (site->is_call)
        call(guest, edge, clocks);
    else
        jump(guest, edge, clocks);
}

static void enter_binder(Guest *guest, Block *block, Addr target)
{
    Site *site = take_stub_caller(guest, block);
    transfer(edge_to(site, target), arch_sp(&guest->registers) + ARCH_BINDER_ARGUMENTS_SIZE,
             FRAME_BINDER);
}

static NEVER_INLINE void return_slowly(Guest *guest, Block *block, Addr target)
{
    live = guest;
    const Addr sp = arch_sp(&guest->registers);
    const Frame *called = running.top;
    while (called->flags & FRAME_TAIL)
        called--;
    if (called->sp + ARCH_RETURN_ADDRESS_SIZE == sp && called->edge->return_address == target) {
        for (UInt count = running.top - called + 1; count > 0; count--)
            entry_leave(True);
        return;
    }
    Edge *edge = edge_to(site_ending(block), target);
    if (is_skipped_stub(edge->callee)) { /* a retpoline */
        while (running.top->sp < sp)
            entry_leave(False);
        guest->calling = edge->site;
    } else {
        jump_slowly(edge, sp, 0, ARRIVAL_RETURN);
    }
}

ALWAYS_INLINE void ret(Guest *guest, Block *block, Addr target, UInt clocks)
{
    const Frame *frame = running.top;
    if (LIKELY(frame->sp + ARCH_RETURN_ADDRESS_SIZE == arch_sp(&guest->registers) &&
               frame->edge->return_address == target &&
               !(frame->flags & (FRAME_TAIL | FRAME_RULED | FRAME_ALLOCATOR))))
        frames_pop(guest, clocks);
    else
        return_slowly(guest, block, target);
}

#define DEFINE_HELPERS(name, clocks)                                                               \
    static void name##_call(Guest *guest, Edge *edge)                                              \
    {                                                                                              \
        call(guest, edge, clocks);                                                                 \
    }                                                                                              \
    static void name##_call_indirect(Guest *guest, Site *site, Addr target)                        \
    {                                                                                              \
        call(guest, find_edge(guest, site, target), clocks);                                       \
    }                                                                                              \
    static void name##_jump(Guest *guest, Edge *edge)                                              \
    {                                                                                              \
        jump(guest, edge, clocks);                                                                 \
    }                                                                                              \
    static void name##_jump_indirect(Guest *guest, Site *site, Addr target)                        \
    {                                                                                              \
        jump(guest, find_edge(guest, site, target), clocks);                                       \
    }                                                                                              \
    static void name##_leave_stub(Guest *guest, Block *block, Addr target)                         \
    {                                                                                              \
        leave_stub(guest, block, target, clocks);                                                  \
    }                                                                                              \
    static void name##_ret(Guest *guest, Block *block, Addr target)                                \
    {                                                                                              \
        ret(guest, block, target, clocks);                                                         \
    }                                                                                              \
    static const CallHelpers name = {                                                              \
        name##_call,       name##_call_indirect, name##_jump, name##_jump_indirect,                \
        name##_leave_stub, enter_binder,         name##_ret};

DEFINE_HELPERS(one_clock, 1)
DEFINE_HELPERS(all_clocks, CLOCK_COUNT)

const CallHelpers *calls_helpers(void)
{
    return options.cache_sim ? &all_clocks : &one_clock;
}

void calls_redirect(Addr ip, Addr sp)
{
    Edge *edge = edge_to(site_of_origin(ORIGIN_SIGNAL), ip);
    if (!stacks_arrive(edge, sp, ARRIVAL_SIGRETURN))
        entry_enter(edge, VG_MIN(sp, running.top->sp), sp < running.top->sp ? 0 : FRAME_TAIL, True);
}
