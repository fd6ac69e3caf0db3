#include "runtime/calls/calls.h"

#include "options/options.h"
#include "runtime/calls/entry.h"
#include "runtime/calls/retranslation.h"
#include "runtime/calls/stacks.h"
#include "runtime/heap/heap.h"
#include "runtime/state/execution.h"

Edge *calls_edge_to(Site *site, Addr target)
{
    if (site->last_edge->target == target)
        return site->last_edge;
    Edge *edge = site_edge(site, target);
    live_counts();
    return edge;
}

/* A call out of a skipped function is a call from the site that called that function. */
static Edge *charged_edge(Edge *edge)
{
    const Function *caller = edge->site->function;
    Site *charged = caller->is_skipped && !caller->is_stub ? frames_skipping_site(caller) : NULL;
    return charged != NULL ? calls_edge_to(charged, edge->target) : edge;
}

static void call_slowly(Edge *edge, Addr sp, UInt flags)
{
    Addr left_sp = 0;
    if (running.stack->moved_from != 0 || !arch_call_is_within(sp, running.top->sp))
        left_sp = stacks_prepare_call(edge->site->function, sp);
    entry_enter(charged_edge(edge), sp, flags, True);
    if (left_sp != 0)
        stacks_mark_boundary(left_sp);
}

void calls_jump_slowly(Edge *edge, Addr sp, UInt flags, Arrival arrival)
{
    Site *caller = stacks_arrive(edge, sp, arrival);
    if (caller == NULL)
        return;
    if (caller != edge->site)
        edge = calls_edge_to(caller, edge->target);
    entry_enter(charged_edge(edge), running.top->sp, flags | FRAME_TAIL, True);
}

/* `sp` is the real stack pointer. */
static void transfer(Edge *edge, Addr sp, UInt flags)
{
    if (function_is_skipped_stub(edge->callee))
        live->calling = edge->site;
    else if (edge->site->is_call)
        call_slowly(edge, arch_entry_sp(sp), flags);
    else
        calls_jump_slowly(edge, sp, flags, ARRIVAL_JUMP);
}

/* The top frame's call starts over, as if it had gone to the target at once. */
static void call_again(Site *site, Addr target)
{
    const Addr sp = running.top->sp;
    const UInt tail = running.top->flags & FRAME_TAIL;
    entry_leave(False);
    entry_enter(calls_edge_to(site, target), sp, tail, True);
}

void calls_follow_new_code(Range replaced, Addr address)
{
    const Edge *edge = running.top->edge;
    const Bool has_just_entered = edge->target == address && edge->is_to_entry &&
                                  !site_is_origin(edge->site) &&
                                  edge->callee != extent_at(address, NULL).function;
    edges_forget_targets(replaced);
    if (!has_just_entered || edge->target != 0)
        return;
    ULong *calls = &live_counts()[edge->slot];
    *calls -= *calls > 0;
    call_again(edge->site, address);
}

static NEVER_INLINE void follow_slowly(Guest *guest, Edge *edge)
{
    live = guest;
    if (!edge->site->is_call && (running.top->flags & FRAME_BINDER))
        call_again(running.top->edge->site, edge->target); /* the binder has found the function */
    else
        transfer(edge, arch_sp(&guest->registers), 0);
}

ALWAYS_INLINE void push(Guest *guest, Frame *caller, Edge *edge, Addr sp, UInt flags, UInt clocks)
{
    ULong *const calls = &guest->shared.counts[edge->slot];
    frames_push(&guest->shared, caller, edge, sp, flags, clocks);
    ++*calls;
}

/* Kept out of line, so that the fast path needs no registers saved. */
static NEVER_INLINE void step_and_push(Guest *guest, Edge *edge, Addr sp, UInt flags)
{
    live = guest;
    entry_find_context(edge);
    Frame *const caller = running.top;
    if (options.cache_sim)
        push(guest, caller, edge, sp, flags, CLOCK_COUNT);
    else
        push(guest, caller, edge, sp, flags, 1);
}

static NEVER_INLINE void enter_allocator(Guest *guest, Edge *edge, Addr sp, UInt flags)
{
    live = guest;
    step_and_push(guest, edge, sp, heap_enter(edge) ? flags | FRAME_ALLOCATOR : flags);
}

ALWAYS_INLINE void enter(Guest *guest, Edge *edge, Addr sp, UInt flags, UInt clocks)
{
    if (UNLIKELY(!edge->is_plain)) {
        if (edge->is_allocator)
            enter_allocator(guest, edge, sp, flags);
        else
            follow_slowly(guest, edge);
    } else if (UNLIKELY(edge->from != running.top->context)) {
        step_and_push(guest, edge, sp, flags);
    } else {
        push(guest, running.top, edge, sp, flags, clocks);
    }
}

ALWAYS_INLINE void call(Guest *guest, Edge *edge, UInt clocks)
{
    const Addr sp = arch_entry_sp(arch_sp(&guest->registers));
    if (UNLIKELY(running.top >= running.limit || !arch_call_is_within(sp, running.top->sp)))
        follow_slowly(guest, edge);
    else
        enter(guest, edge, sp, 0, clocks);
}

ALWAYS_INLINE void jump(Guest *guest, Edge *edge, UInt clocks)
{
    const Addr sp = arch_entry_sp(arch_sp(&guest->registers));
    const UInt flags = running.top->flags & ~FRAME_HAS_DYNAMIC;
    if (UNLIKELY(!edge->is_to_entry || running.top >= running.limit || sp != running.top->sp ||
                 (flags & FRAME_BINDER) || flags == (FRAME_PASSIVE | FRAME_TAIL)))
        follow_slowly(guest, edge);
    else
        enter(guest, edge, sp, FRAME_TAIL, clocks);
}

static NEVER_INLINE void follow_new_target(Guest *guest, Site *site, Addr target)
{
    live = guest;
    Edge *edge = calls_edge_to(site, target);
    (site->is_call ? calls_helpers()->call : calls_helpers()->jump)(guest, edge);
}

ALWAYS_INLINE void follow_indirect(Guest *guest, Site *site, Addr target, Bool is_call, UInt clocks)
{
    if (UNLIKELY(site->last_edge->target != target))
        follow_new_target(guest, site, target);
    else if (is_call)
        call(guest, site->last_edge, clocks);
    else
        jump(guest, site->last_edge, clocks);
}

/* A stub that was reached in some unusual way jumps on its own account. */
static Site *take_stub_caller(Guest *guest, Block *block)
{
    execution_charge_caller(guest, block);
    Site *site = guest->calling != NULL ? guest->calling : site_ending(block);
    guest->calling = NULL;
    return site;
}

static NEVER_INLINE void leave_stub_slowly(Guest *guest, Block *block, Addr target)
{
    Site *site = guest->calling;
    if (site != NULL && site->stub == NULL && !site->function->is_skipped) {
        site->stub = block;
        site->stub_slot = slots_take_hot(1);
        live = guest;
        live_counts();
    }
    follow_new_target(guest, take_stub_caller(guest, block), target);
}

ALWAYS_INLINE void leave_stub(Guest *guest, Block *block, Addr target, UWord slot, UInt clocks)
{
    Site *site = guest->calling;
    if (UNLIKELY(site == NULL || site->stub != block)) {
        leave_stub_slowly(guest, block, target);
        return;
    }
    guest->calling = NULL;
    guest->shared.counts[slot]--;
    if (UNLIKELY(++guest->shared.counts[site->stub_slot] % RETRANSLATION_CALLS == 0))
        retranslation_request(site);
    follow_indirect(guest, site, target, site->is_call, clocks);
}

static void enter_binder(Guest *guest, Block *block, Addr target)
{
    Site *site = take_stub_caller(guest, block);
    transfer(calls_edge_to(site, target), arch_sp_before_binder(arch_sp(&guest->registers)),
             FRAME_BINDER);
}

#define DEFINE_HELPERS(name, clocks)                                                               \
    static void name##_call(Guest *guest, Edge *edge)                                              \
    {                                                                                              \
        call(guest, edge, clocks);                                                                 \
    }                                                                                              \
    static void name##_call_indirect(Guest *guest, Site *site, Addr target)                        \
    {                                                                                              \
        follow_indirect(guest, site, target, True, clocks);                                        \
    }                                                                                              \
    static void name##_jump(Guest *guest, Edge *edge)                                              \
    {                                                                                              \
        jump(guest, edge, clocks);                                                                 \
    }                                                                                              \
    static void name##_jump_indirect(Guest *guest, Site *site, Addr target)                        \
    {                                                                                              \
        follow_indirect(guest, site, target, False, clocks);                                       \
    }                                                                                              \
    static void name##_leave_stub(Guest *guest, Block *block, Addr target, UWord slot)             \
    {                                                                                              \
        leave_stub(guest, block, target, slot, clocks);                                            \
    }                                                                                              \
    static const CallHelpers name = {name##_call,          name##_call_indirect, name##_jump,      \
                                     name##_jump_indirect, name##_leave_stub,    enter_binder};

DEFINE_HELPERS(one_clock, 1)
DEFINE_HELPERS(all_clocks, CLOCK_COUNT)

const CallHelpers *calls_helpers(void)
{
    return options.cache_sim ? &all_clocks : &one_clock;
}

void calls_redirect(Addr ip, Addr sp)
{
    Edge *edge = calls_edge_to(site_of_origin(ORIGIN_SIGNAL), ip);
    if (stacks_arrive(edge, sp, ARRIVAL_SIGRETURN) == NULL)
        return;
    const Addr entry_sp = VG_MIN(arch_entry_sp(sp), running.top->sp);
    entry_enter(edge, entry_sp, entry_sp < running.top->sp ? 0 : FRAME_TAIL, True);
}
