/* The shadow stack: the calls that are open, and how costs reach call edges and contexts. The
 * totals and the self costs of lines never depend on it.
 *
 * Each thread, running signal handler and coroutine has a Stack of Frames. frames[0] is a sentinel,
 * and every other frame is one call, with the stack pointer at which its function started.
 *
 * Inclusive cost. A frame copies the clocks when it is pushed, and its edge gains the difference
 * when it is popped. So that recursion counts once, only the outermost frame of each function on
 * the stack does so: it is *active*, and the others are *passive*. Dynamic events have clocks too,
 * but a frame copies those only when such an event first occurs above it.
 *
 * Contexts. The top frame's context is the one that runs. It loses the clocks' values when it comes
 * to the top and gains them when it leaves it, so its cost means nothing in between. An active
 * frame puts off its push's share of that until it is popped or closed, and then does both at once.
 *
 * Open and closed. Only the running stack is open. Closing it settles every edge and the top
 * context up to now, and opening it starts them again; each takes one step for each active frame.
 * Counters may be read, zeroed or corrected, and banks and contexts changed, only while it is
 * closed.
 *
 * What holds between calls:
 * - function_is_on_stack[f] is set exactly if the open stack has an active frame of f.
 * - A passive frame's `to_active` leads to the nearest active one, or to the sentinel.
 * - FRAME_HAS_DYNAMIC on a frame implies it on all below.
 * - A FRAME_TAIL frame has the stack pointer of the frame below it, and returns with it.
 *
 * A push and a pop take constant time. runtime/calls/ decides when they happen. */
#ifndef CGPROF_RUNTIME_STATE_FRAMES_H
#define CGPROF_RUNTIME_STATE_FRAMES_H

#include "model/counts/contexts.h"
#include "runtime/state/heap_calls.h"
#include "runtime/state/live.h"

typedef enum {
    FRAME_PASSIVE = 1 << 0,     /* recursive or skipped: its edge gets no cost */
    FRAME_TAIL = 1 << 1,        /* entered by a jump, so it returns with the frame below */
    FRAME_HAS_DYNAMIC = 1 << 2, /* it and all below have copied the dynamic clocks */
    FRAME_RULED = 1 << 3,       /* an option acts when it is left */
    FRAME_ALLOCATOR = 1 << 4,   /* an allocation function that is watched */
    FRAME_BINDER = 1 << 5,      /* the lazy binder, which gives way to the function it finds */
    FRAME_IN_INLINED_REGION = 1 << 7, /* it runs an inlined copy that --region matches */
    FRAME_BOUNDARY = 1 << 6 /* the first frame after the stack pointer moved to other memory */
} FrameFlag;

typedef struct {
    Addr sp; /* the function's entry sp: see arch/calls.h */
    Edge *edge;
    Context *context;
    UInt flags;
    UInt to_active; /* in a passive frame: how far down the next one is that is not */
    ULong entered[CLOCK_COUNT];
    Addr left_sp; /* in a boundary frame: the stack pointer before it moved */
} Frame;

/* One for each thread, running signal handler and coroutine. */
typedef struct Stack {
    Frame *frames; /* frames[0] is a sentinel */
    Frame *top;    /* valid while it is closed */
    UInt capacity;
    ULong *dynamic_entered; /* for each frame, the dynamic clocks */
    Context *root;          /* the frames' contexts are under this root ... */
    UInt generation;        /* ... as of this contexts_generation() */
    Origin origin;
    UInt region_frames;
    Addr moved_from; /* the stack pointer before it was replaced, until the next transfer */
    Addr moved_to;
    UInt moved_depth;
    UInt first_boundary; /* the depth of the lowest boundary frame, if that is still there */
    Addr low;            /* while it does not run: its stack pointer */
    Addr interrupted_ip;
    struct Stack *interrupted; /* by the signal whose handler this is */
    Bool interrupted_toggle;
    struct Stack **home_link;    /* a thread's pointer to it, which is cleared when it is deleted */
    struct Stack *newer, *older; /* while suspended: a ring of those that resume at one address */
    HeapCalls heap;
} Stack;

typedef struct {
    Frame *top;
    Frame *limit; /* a fast push needs top < limit */
    Bool collecting;
    Stack *stack;
    ULong dynamic_clock[EVENT_LIMIT + 1];
} Running;

extern Running running;

Stack *stack_new(Origin origin);
/* Deletes the stacks that it interrupted too. */
void stack_delete(Stack *stack);

void frames_close(void);
void frames_open(Stack *stack, Context *root);
/* Makes room for one more frame, and allows fast pushes again. */
void frames_reserve(void);
/* Sends the next call or jump down the slow path. */
void frames_forbid_fast_push(void);

static inline UInt frames_depth(void)
{
    return running.top - running.stack->frames;
}

static inline Frame *stack_top(const Stack *stack)
{
    return stack == running.stack ? running.top : stack->top;
}

/* The nearest frame, from this one down, that is not passive. */
static inline const Frame *frame_active_from(const Frame *frame)
{
    return frame->flags & FRAME_PASSIVE ? frame - frame->to_active : frame;
}

/* The frame of the call that a chain of tail calls began with. */
static inline const Frame *frame_of_call(const Frame *frame)
{
    while (frame->flags & FRAME_TAIL)
        frame--;
    return frame;
}

/* Copies the dynamic clocks, and then charges as below. */
void frames_charge_first(Slot slot, Event event, ULong amount);
void frames_settle_dynamic(const Frame *frame);

/* `clocks` is how many of them advance in this run: CLOCK_COUNT is always right. */
#define FOR_EACH_CLOCK(i, clocks) _Pragma("GCC unroll 3") for (UInt(i) = 0; (i) < (clocks); (i)++)

ALWAYS_INLINE void frames_change_context(Context *from, Context *to, const ULong *now, UInt clocks)
{
    if (UNLIKELY(!running.collecting))
        return;
    FOR_EACH_CLOCK(i, clocks)
    {
        const ULong value = now[i];
        from->cost[i] += value;
        to->cost[i] -= value;
    }
}

/* The edge must have taken its step from the top frame's context. Does not count the call. */
ALWAYS_INLINE void frames_push(const Shared *shared, Frame *caller, Edge *edge, Addr sp, UInt flags,
                               UInt clocks)
{
    Frame *const frame = caller + 1;
    Context *const to = edge->to;
    Bool *const is_on_stack = &function_is_on_stack[edge->callee_id];
    running.top = frame;
    frame->sp = sp;
    frame->edge = edge;
    frame->context = to;
    if (*is_on_stack || (flags & FRAME_PASSIVE)) {
        frame->flags = flags | FRAME_PASSIVE;
        frame->to_active = caller->flags & FRAME_PASSIVE ? caller->to_active + 1 : 1;
        frames_change_context(caller->context, to, shared->clock, clocks);
        return;
    }
    __builtin_prefetch(to);
    frame->flags = flags;
    *is_on_stack = True;
    FOR_EACH_CLOCK(i, clocks) frame->entered[i] = shared->clock[i];
}

/* Gives an active frame's edge and context the time since it was entered, at its caller's expense.
 */
ALWAYS_INLINE void frames_settle_clocks(const Shared *shared, const Frame *frame, UInt clocks)
{
    ULong *const inclusive = &shared->counts[frame->edge->slot + 1];
    function_is_on_stack[frame->edge->callee_id] = False;
    if (UNLIKELY(!running.collecting))
        return;
    ULong *const own = frame->context->cost, *const callers = frame[-1].context->cost;
    FOR_EACH_CLOCK(i, clocks)
    {
        const ULong elapsed = shared->clock[i] - frame->entered[i];
        inclusive[i] += elapsed;
        own[i] += elapsed;
        callers[i] -= elapsed;
    }
}

ALWAYS_INLINE void frames_pop(Guest *guest, UInt clocks)
{
    Frame *const frame = running.top;
    const UInt flags = frame->flags;
    running.top = frame - 1;
    if (flags & FRAME_PASSIVE) {
        frames_change_context(frame->context, frame[-1].context, guest->shared.clock, clocks);
        return;
    }
    frames_settle_clocks(&guest->shared, frame, clocks);
    if (flags & FRAME_HAS_DYNAMIC) {
        live = guest;
        frames_settle_dynamic(frame);
    }
}

ALWAYS_INLINE void frames_charge_again(Slot slot, Event event, ULong amount)
{
    Context *const context = running.top->context;
    live->shared.counts[slot] += amount;
    running.dynamic_clock[event] += amount;
    context->cost[event] += amount;
}

/* Adds a dynamic event to a counter, to the top frame's context and to every open call. */
ALWAYS_INLINE void frames_charge(Slot slot, Event event, ULong amount)
{
    if (running.top->flags & FRAME_HAS_DYNAMIC)
        frames_charge_again(slot, event, amount);
    else
        frames_charge_first(slot, event, amount);
}

/* The same for a site, in the function of frame `owner`. Calls above that frame are not charged. */
void frames_charge_site(const Frame *owner, Site *site, Event event, ULong amount);
/* One of `event`, and `amount` of the event after it. */
void frames_charge_site_pair(const Frame *owner, Site *site, Event event, ULong amount);

/* The call that is charged for a function's code: NULL unless the function is skipped. */
Site *frames_skipping_site(const Function *function);

static inline Site *frames_charged_site(Site *site)
{
    Site *charged = frames_skipping_site(site->function);
    return charged != NULL ? charged : site;
}

#endif
