#include "runtime/calls/stacks.h"

#include "base/memory.h"
#include "options/options.h"
#include "runtime/calls/entry.h"
#include "runtime/calls/moved_stacks.h"
#include "runtime/calls/suspended.h"
#include "runtime/state/collection.h"

enum {
    /* Ended coroutines leave stacks behind that can lie between a live one and its stack pointer.
     */
    SUSPENDED_CANDIDATES = 8,
    SMALLEST_STACK = 2048
};

static Thread *threads_with_boundary; /* now or earlier */

void stacks_pointer_replaced(Addr old_sp, Addr new_sp)
{
    Stack *stack = running.stack;
    if (old_sp <= new_sp && arch_entry_sp(new_sp) <= running.top->sp) /* as after alloca */
        return;
    if (stack->moved_from == 0 || stack->moved_depth != frames_depth())
        stack->moved_from = old_sp;
    stack->moved_to = new_sp;
    stack->moved_depth = frames_depth();
    frames_forbid_fast_push();
}

/* The stack pointer before it was replaced in the top frame, or 0. */
static Addr take_move(void)
{
    Stack *stack = running.stack;
    const Addr old_sp = stack->moved_depth == frames_depth() ? stack->moved_from : 0;
    stack->moved_from = 0;
    return old_sp;
}

/* Its depth, or 0. */
static UInt lowest_boundary(const Stack *stack)
{
    const Frame *frame = stack->frames + stack->first_boundary;
    const Bool exists =
        stack->first_boundary > 1 && frame <= stack_top(stack) && (frame->flags & FRAME_BOUNDARY);
    return exists ? stack->first_boundary : 0;
}

void stacks_mark_boundary(Addr left_sp)
{
    if (lowest_boundary(running.stack) == 0)
        running.stack->first_boundary = frames_depth();
    running.top->flags |= FRAME_BOUNDARY;
    running.top->left_sp = left_sp;
    if (!current_thread->has_had_boundary) {
        current_thread->has_had_boundary = True;
        current_thread->next_with_boundary = threads_with_boundary;
        threads_with_boundary = current_thread;
    }
}

/* The frame that holds `sp`, or NULL. Looks no further than a boundary. */
static const Frame *find_holder(const Stack *stack, Addr sp, Addr low)
{
    const Frame *frame = stack_top(stack);
    if (sp < low || frame == stack->frames)
        return NULL;
    /* Otherwise every switch away from a deep stack would walk all of it. */
    if (sp > stack->frames[1].sp && lowest_boundary(stack) == 0)
        return NULL;
    for (; frame->sp < sp; frame--) {
        if (frame->flags & FRAME_BOUNDARY)
            return NULL;
    }
    return frame;
}

/* The depth of the function's frame that holds `sp`, or 0. */
static UInt find_owner(const Stack *stack, const Function *function, Addr sp, Addr low)
{
    const Frame *frame = find_holder(stack, sp, low);
    while (frame != NULL && frame->edge->callee != function)
        frame = frame->flags & FRAME_TAIL ? frame - 1 : NULL;
    return frame != NULL ? frame - stack->frames : 0;
}

/* Likewise, of a function that has taken no stack, as one with a link register need not. */
static UInt find_frameless(const Stack *stack, const Function *function, Addr sp)
{
    for (const Frame *frame = stack_top(stack);
         frame > stack->frames && frame->sp == arch_entry_sp(sp); frame--) {
        if (frame->edge->callee == function)
            return frame - stack->frames;
    }
    return 0;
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
        entry_enter(frame->edge, frame->sp, frame->flags & FRAME_TAIL, False);
        if (frame->flags & FRAME_BOUNDARY)
            stacks_mark_boundary(frame->left_sp);
    }
    VG_(free)(moved);
}

static void split_at_boundaries(void)
{
    for (UInt boundary; (boundary = lowest_boundary(running.stack)) != 0;)
        split_at(boundary);
}

/* A thread that has parked a coroutine, by calling its scheduler on another stack, still has that
 * coroutine's frames below the boundary. Another thread may resume it first. */
static void split_where_parked(Addr target)
{
    Thread *const self = current_thread;
    for (Thread **link = &threads_with_boundary, *thread; (thread = *link) != NULL;) {
        if (thread->stack == NULL) { /* it has ended */
            *link = thread->next_with_boundary;
            continue;
        }
        link = &thread->next_with_boundary;
        const UInt boundary = lowest_boundary(thread->stack);
        if (boundary == 0 ||
            frame_of_call(&thread->stack->frames[boundary - 1])->edge->return_address != target)
            continue;
        current_thread = thread;
        collection_reopen();
        split_at_boundaries();
        current_thread = self;
        collection_reopen();
    }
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

/* A frame of some stack. */
typedef struct {
    Stack *stack;
    UInt depth; /* 0 for none */
} Owner;

static Owner owner_in(Stack *stack, const Function *function, Addr sp)
{
    if (stack == NULL)
        return (Owner){NULL, 0};
    const UInt depth = find_owner(stack, function, sp, stack->low);
    return (Owner){stack, depth != 0 ? depth : find_frameless(stack, function, sp)};
}

static Owner find_suspended_owner(const Function *function, Addr sp)
{
    Stack *stack = suspended_below(sp);
    for (UInt i = 0; stack != NULL && i < SUSPENDED_CANDIDATES; i++) {
        const Owner owner = owner_in(stack, function, sp);
        if (owner.depth != 0)
            return owner;
        stack = suspended_below(stack->low - 1);
    }
    /* Any number of coroutine stacks can lie inside one frame of the thread's own. */
    stack = current_thread->home;
    return owner_in(stack != NULL && suspended_below(stack->low) == stack ? stack : NULL, function,
                    sp);
}

/* The stack is no longer among the suspended ones. */
static void switch_to(Stack *stack, Addr old_sp)
{
    suspend(old_sp != 0 ? old_sp : running.top->sp);
    run_on(stack);
}

static Bool resume(Owner owner, Addr old_sp)
{
    if (owner.depth == 0)
        return False;
    suspended_resume(owner.stack);
    switch_to(owner.stack, old_sp);
    entry_unwind_to(owner.depth);
    return True;
}

/* An exception can come by way of a return too, but not to where the call was made. */
static void return_to(UInt depth, Addr target, Addr sp, Arrival arrival)
{
    while (frames_depth() > depth)
        entry_leave(arrival == ARRIVAL_RETURN && stack_resumes_at(running.stack, target, sp));
}

static Bool resume_moved(Addr target, Addr sp, Addr old_sp, Arrival arrival)
{
    Stack *stack = running.stack;
    if (!stack_has_moved_to(stack, target, sp)) {
        stack = suspended_find_moved(target, sp);
        if (stack == NULL)
            return False;
        suspended_resume(stack);
        switch_to(stack, old_sp);
    }
    stack_follow_move(stack, sp);
    return_to(frame_of_call(running.top) - 1 - stack->frames, target, sp, arrival);
    return True;
}

static Bool land(const Edge *edge, Addr sp, Addr old_sp, Arrival arrival)
{
    /* A function that jumps is still running. One that returns is not, though its caller may have
     * no frame either. */
    const UInt frameless = find_frameless(running.stack, edge->callee, sp);
    UInt depth = find_owner(running.stack, edge->callee, sp, old_sp);
    if (frameless != 0 && (depth == 0 || arrival != ARRIVAL_RETURN))
        depth = frameless;
    if (depth != 0) {
        return_to(depth, edge->target, sp, arrival);
        return True;
    }
    if (old_sp == 0 && arrival == ARRIVAL_JUMP)
        return False;
    if (resume_interrupted(edge->callee, sp))
        return True;
    split_at_boundaries();
    split_where_parked(edge->target);
    /* An owner that stopped somewhere else may be what an earlier user of this memory left. */
    const Owner owner = find_suspended_owner(edge->callee, sp);
    const Bool stopped_here = owner.depth != 0 && stack_resumes_at(owner.stack, edge->target, sp);
    return (!stopped_here && resume_moved(edge->target, sp, old_sp, arrival)) ||
           resume(owner, old_sp);
}

/* A coroutine that was first seen in the middle of a function, and returns into the middle of
 * another, has been running on frames that the shadow stack lacks. */
static Bool returns_to_lost_frame(const Edge *edge, Arrival arrival)
{
    const Stack *stack = running.stack;
    return arrival == ARRIVAL_RETURN && !edge->is_to_entry && stack->origin == ORIGIN_COROUTINE &&
           frames_depth() > 0 && !stack->frames[1].edge->is_to_entry;
}

/* Where functions remove their own arguments, as in V8, a tail call moves the return address. */
static Bool follow_return_address(Addr sp)
{
    Frame *call = (Frame *)frame_of_call(running.top);
    if (sp <= call->sp || call->edge->return_address == 0 || (call->flags & FRAME_BOUNDARY) ||
        sp >= call[-1].sp)
        return False;
    if (arch_return_address(&live->registers) != call->edge->return_address)
        return False;
    for (Frame *frame = call; frame <= running.top; frame++)
        frame->sp = sp;
    return True;
}

/* A new stack can lie in a frame of the running one, but needs room below its pointer. Without
 * that, the pointer is the frame's own, as when a JIT's code catches an exception. */
static Bool is_on_new_stack(Addr sp, Addr old_sp)
{
    if (old_sp == 0 || sp == running.top->sp)
        return False;
    const Addr new_sp = arch_entry_sp(running.stack->moved_to); /* a frame's array can end there */
    const Frame *holder = find_holder(running.stack, new_sp, old_sp);
    return holder == NULL ||
           new_sp - (holder < running.top ? holder[1].sp : old_sp) >= SMALLEST_STACK;
}

Bool stacks_accept_return(const Frame *call, Addr target, Addr sp)
{
    if (call->edge->return_address != target || target == 0 || sp > call[-1].sp ||
        sp - call->sp + SMALLEST_STACK >= 2UL * SMALLEST_STACK)
        return False;
    running.stack->moved_from = 0;
    return True;
}

Site *stacks_arrive(const Edge *edge, Addr sp, Arrival arrival)
{
    const Addr old_sp = take_move();
    if (!edge->is_to_entry && land(edge, sp, old_sp, arrival))
        return NULL;
    const Addr entry_sp = arch_entry_sp(sp);
    if (edge->is_to_entry && arrival == ARRIVAL_JUMP && follow_return_address(entry_sp))
        return edge->site;
    const Bool was_lost = old_sp == 0 && returns_to_lost_frame(edge, arrival);
    if (is_on_new_stack(entry_sp, old_sp)) {
        split_at_boundaries();
        suspend(old_sp);
        run_on(stack_new(ORIGIN_COROUTINE));
    }
    /* A function that has been left cannot be the caller. */
    Site *caller = edge->site;
    while (running.top->sp < (arrival == ARRIVAL_RETURN ? sp : entry_sp)) {
        caller = running.top->edge->site;
        entry_leave(False);
    }
    if (frames_depth() == 0) {
        entry_enter_root(edge->target, sp);
        running.top->edge->has_lost_callers |= was_lost;
        return NULL;
    }
    return running.top->edge->callee == edge->callee && !edge->is_to_entry ? NULL : caller;
}

Addr stacks_prepare_call(const Function *caller, Addr sp)
{
    const Addr old_sp = take_move();
    if (old_sp != 0 && !resume(find_suspended_owner(caller, arch_sp_of_caller(sp)), old_sp))
        return old_sp;
    while (!arch_call_is_within(sp, running.top->sp) && frames_depth() > 1 &&
           running.top->edge->callee != caller)
        entry_leave(False);
    /* A call to the next instruction pushes a frame that never returns. */
    while (!arch_call_is_within(sp, running.top->sp) && (running.top->flags & FRAME_PASSIVE))
        entry_leave(False);
    /* What is left is the caller. It has no frame, or has given back more than it was seen to take.
     */
    for (Frame *frame = running.top; !arch_call_is_within(sp, frame->sp); frame--) {
        frame->sp = arch_lowest_entry_sp_of_caller(sp);
        if (!(frame->flags & FRAME_TAIL))
            break;
    }
    return 0;
}
