#include "runtime/calls/entry.h"

#include "base/memory.h"
#include "options/options.h"
#include "runtime/calls/google_benchmark.h"
#include "runtime/heap/heap.h"
#include "runtime/heap/unseen.h"
#include "runtime/state/collection.h"
#include "runtime/state/parts.h"

static const Edge *first_edge;

static void dump_at(const HChar *option, const Function *function)
{
    HChar *trigger = memory_format("%s=%s", option, function->name->text);
    parts_write(PART_DUMP, trigger, True);
    VG_(free)(trigger);
}

static void apply_entry_rules(const Function *function)
{
    if (function->rules & RULE_DUMP_BEFORE)
        dump_at("--dump-before", function);
    else if (function->rules & RULE_ZERO_BEFORE)
        parts_zero(True);
    if (function->rules & RULE_HARNESS)
        google_benchmark_enter(function);
    collection_cross_function(function->rules, True);
}

/* As in callgrind, rules apply to the outermost call of a recursion. The overloads and clones that
 * a short name finds are one function in this, or f's call of f.part.0 would toggle collection off.
 */
static Bool is_within_itself(const Function *function)
{
    if (function_is_on_stack[function->id])
        return True;
    if (function->rules & RULE_HARNESS)
        return False;
    ULong fresh = function->patterns;
    for (const Frame *frame = frame_active_from(running.top); frame > running.stack->frames;
         frame = frame_active_from(frame - 1)) {
        const Function *outer = frame->edge->callee;
        if (frame->flags & FRAME_RULED)
            fresh &= ~(outer->patterns &
                       (outer->patterns_by_short_name | function->patterns_by_short_name));
    }
    return fresh == 0;
}

/* A chain of tail calls keeps one frame for each distinct function, and one more. */
static void drop_spent_tail_frame(void)
{
    const UInt flags = running.top->flags & ~FRAME_HAS_DYNAMIC;
    if (flags == (FRAME_PASSIVE | FRAME_TAIL))
        frames_pop(live, CLOCK_COUNT);
}

void entry_prune_contexts(void)
{
    frames_close();
    contexts_make_room();
    edges_forget_moved_contexts();
    collection_reopen();
}

void entry_enter(Edge *edge, Addr sp, UInt flags, Bool counts_as_call)
{
    Function *callee = edge->callee;
    const Bool skipped = callee->is_skipped && !site_is_origin(edge->site);
    if (!callee->has_matched) {
        function_match_rules(callee);
        if (options.google_benchmark)
            google_benchmark_match(callee);
    }
    const Bool enters_allocator = callee->allocator != NULL && edge->is_to_entry;
    if (enters_allocator)
        unseen_note_allocator(edge);
    const Bool is_simple =
        !callee->is_skipped && !edge->site->function->is_skipped && callee->rules == 0;
    edge->is_allocator = is_simple && enters_allocator;
    edge->is_plain = is_simple && !edge->is_allocator;
    if (callee->rules != 0 && !is_within_itself(callee)) {
        apply_entry_rules(callee);
        flags |= FRAME_RULED;
    }
    if (enters_allocator && heap_enter(edge))
        flags |= FRAME_ALLOCATOR;

    if (skipped)
        edge->from = edge->to = running.top->context;
    else
        entry_find_context(edge);
    if (flags & FRAME_TAIL)
        drop_spent_tail_frame();
    tl_assert(!(flags & FRAME_TAIL) || frames_depth() > 0);
    if (running.top >= running.limit)
        frames_reserve();
    live->shared.counts[edge->slot] += counts_as_call;
    frames_push(&live->shared, running.top, edge, sp, flags | (skipped ? FRAME_PASSIVE : 0),
                CLOCK_COUNT);
}

void entry_enter_root(Addr ip, Addr sp)
{
    tl_assert(frames_depth() == 0);
    Edge *edge = site_edge(site_of_origin(running.stack->origin), ip);
    live_counts();
    const Bool starts_process = first_edge == NULL && options.instr_atstart;
    if (starts_process)
        first_edge = edge;
    entry_enter(edge, arch_entry_sp(sp), 0, edge->is_to_entry && !starts_process);
}

void entry_leave(Bool returned)
{
    tl_assert(frames_depth() > 0);
    const UInt flags = running.top->flags;
    const Function *function = running.top->edge->callee;
    frames_pop(live, CLOCK_COUNT);
    if (flags & FRAME_ALLOCATOR)
        heap_leave(returned);
    if (flags & FRAME_IN_INLINED_REGION)
        collection_cross_function(RULE_REGION, False);
    if (flags & FRAME_RULED) {
        if (function->rules & RULE_DUMP_AFTER)
            dump_at("--dump-after", function);
        if (function->rules & RULE_HARNESS)
            google_benchmark_leave(function, returned);
        collection_cross_function(function->rules, False);
    }
}

void entry_unwind_to(UInt depth)
{
    while (frames_depth() > depth)
        entry_leave(False);
}

const Edge *entry_first_edge(void)
{
    return first_edge;
}
