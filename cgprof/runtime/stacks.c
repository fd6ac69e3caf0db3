#include "runtime/stacks.h"

#include "base/options.h"
#include "runtime/collection.h"
#include "runtime/entry.h"
#include "runtime/suspended.h"

enum {
    /* Ended coroutines leave stacks behind that can lie between a live one and its stack pointer.
     */
    SUSPENDED_CANDIDATES = 8
};

void stacks_pointer_replaced(Addr old_sp, Addr new_sp)
{
    Stack *stack = running.stack;
    if (old_sp <= new_sp && new_sp <= running.top->sp) /* releases a variable-length array */
        return;
    if (stack->moved_from == 0 || stack->moved_depth != frames_depth())
        stack->moved_from = old_sp;
    stack->moved_depth = frames_depth();
    frames_forbid_quick_push();
}

/* The stack pointer before it was replaced in the top frame, or 0. */
static Addr take_move(void)
{
    Stack *stack = running.stack;
    const Addr old_sp = stack->moved_depth == frames_depth() ? stack->moved_from : 0;
    stack->moved_from = 0;
    return old_sp;
}

/* The depth of the function's frame that holds `sp`, or 0. Looks no further than a boundary. */
static UInt find_owner(const Stack *stack, const Function *function, Addr sp, Addr low)
{
    const Frame *frame = stack == running.stack ? running.top : stack->top;
    if (sp < low)
        return 0;
    for (; frame->sp < sp; frame--) {
        if (frame->flags & FRAME_BOUNDARY)
            return 0;
    }
    for (; frame->edge->callee != function; frame--) {
        if (!(frame->flags & FRAME_TAIL))
            return 0;
    }
    return frame - stack->frames;
}

static void run_on(Stack *stack)
{
    current_thread->stack = stack;
    collection_reopen();
}

static void suspend(Addr low)
{
    Stack *stack = running.stack;
    stack->low = VG_MIN(low, running.top->sp);
    frames_close();
    suspended_add(stack);
}

static UInt lowest_boundary(void)
{
    for (UInt depth = 2; depth <= frames_depth(); depth++) {
        if (running.stack->frames[depth].flags & FRAME_BOUNDARY)
            return depth;
    }
    return 0;
}

/* Frames on other memory were a coroutine after all: they get a stack of their own. */
static void split_at(UInt boundary)
{
    const UInt count = frames_depth() + 1 - boundary;
    Frame *moved = VG_(malloc)("cgprof.frames", count * sizeof *moved);
    VG_(memcpy)(moved, &running.stack->frames[boundary], count * sizeof *moved);
    entry_unwind_to(boundary - 1);
    suspend(moved->left_sp);
    run_on(stack_new(ORIGIN_COROUTINE));
    moved->edge = site_edge(site_of_origin(ORIGIN_COROUTINE), moved->edge->target);
    moved->flags = 0;
    live_counts();
    for (const Frame *frame = moved; frame < moved + count; frame++) {
        entry_enter(frame->edge, frame->sp, frame->flags & (FRAME_TAIL | FRAME_BOUNDARY), False);
        running.top->left_sp = frame->left_sp;
    }
    VG_(free)(moved);
}

static void split_at_boundaries(void)
{
    for (UInt boundary; running.stack->may_have_boundary && (boundary = lowest_boundary()) != 0;) {
        running.stack->may_have_boundary = False;
        split_at(boundary);
        running.stack->may_have_boundary = True;
    }
    running.stack->may_have_boundary = False;
}

void stacks_enter_handler(Addr interrupted_sp)
{
    Stack *handler = stack_new(ORIGIN_SIGNAL);
    handler->interrupted = running.stack;
    handler->interrupted->low = VG_MIN(interrupted_sp, running.top->sp);
    /* As in callgrind, a handler starts with the toggle as the program did. */
    handler->interrupted_toggle = current_thread->toggle;
    current_thread->toggle = options.collect_atstart;
    run_on(handler);
}

void stacks_leave_handler(void)
{
    Stack *handler = running.stack, *interrupted = handler->interrupted;
    if (interrupted == NULL)
        return;
    entry_unwind_to(0);
    current_thread->toggle = handler->interrupted_toggle;
    run_on(interrupted);
    handler->interrupted = NULL;
    stack_delete(handler);
}

static Bool resume_interrupted(const Function *function, Addr sp)
{
    for (const Stack *stack = running.stack->interrupted; stack != NULL;
         stack = stack->interrupted) {
        const UInt depth = find_owner(stack, function, sp, stack->low);
        if (depth == 0)
            continue;
        while (running.stack != stack)
            stacks_leave_handler();
        entry_unwind_to(depth);
        return True;
    }
    return False;
}

static Bool resume_if_owner(Stack *stack, const Function *function, Addr sp, Addr old_sp)
{
    const UInt depth = stack != NULL ? find_owner(stack, function, sp, stack->low) : 0;
    if (depth == 0)
        return False;
    suspended_remove(stack);
    suspend(old_sp != 0 ? old_sp : running.top->sp);
    run_on(stack);
    entry_unwind_to(depth);
    return True;
}

static Bool resume_suspended(const Function *function, Addr sp, Addr old_sp)
{
    Stack *stack = suspended_below(sp);
    for (UInt i = 0; stack != NULL && i < SUSPENDED_CANDIDATES; i++) {
        if (resume_if_owner(stack, function, sp, old_sp))
            return True;
        stack = suspended_below(stack->low - 1);
    }
    /* Any number of coroutine stacks can lie inside one frame of the thread's own. */
    stack = current_thread->home;
    return stack != NULL && suspended_below(stack->low) == stack &&
           resume_if_owner(stack, function, sp, old_sp);
}

static Bool land(const Function *function, Addr sp, Addr old_sp, Arrival arrival)
{
    const UInt depth = find_owner(running.stack, function, sp, old_sp);
    if (depth != 0) {
        const Addr returned_from = arrival == ARRIVAL_RETURN ? sp - ARCH_RETURN_ADDRESS_SIZE : 0;
        while (frames_depth() > depth)
            entry_leave(running.top->sp == returned_from);
        return True;
    }
    if (old_sp == 0 && arrival == ARRIVAL_JUMP)
        return False;
    if (resume_interrupted(function, sp))
        return True;
    split_at_boundaries();
    return resume_suspended(function, sp, old_sp);
}

Bool stacks_arrive(const Edge *edge, Addr sp, Arrival arrival)
{
    const Addr old_sp = take_move();
    if (!edge->is_to_entry && land(edge->callee, sp, old_sp, arrival))
        return True;
    if (old_sp != 0 && sp != running.top->sp) {
        split_at_boundaries();
        suspend(old_sp);
        run_on(stack_new(ORIGIN_COROUTINE));
    }
    while (running.top->sp < sp)
        entry_leave(False);
    if (frames_depth() == 0) {
        entry_enter_root(edge->target, sp);
        return True;
    }
    return running.top->edge->callee == edge->callee && !edge->is_to_entry;
}

Addr stacks_prepare_call(const Function *caller, Addr sp)
{
    const Addr old_sp = take_move();
    if (old_sp != 0 && !resume_suspended(caller, sp + ARCH_RETURN_ADDRESS_SIZE, old_sp)) {
        running.stack->may_have_boundary = True;
        return old_sp;
    }
    while (running.top->sp <= sp && frames_depth() > 1 && running.top->edge->callee != caller)
        entry_leave(False);
    /* A call to the next instruction pushes a frame that never returns. */
    while (running.top->sp <= sp && (running.top->flags & FRAME_PASSIVE))
        entry_leave(False);
    /* What is left is the caller, which has given back more stack than it was seen to take. */
    for (Frame *frame = running.top; frame->sp <= sp; frame--) {
        frame->sp = sp + ARCH_RETURN_ADDRESS_SIZE;
        if (!(frame->flags & FRAME_TAIL))
            break;
    }
    return 0;
}
