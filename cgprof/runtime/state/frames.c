#include "runtime/state/frames.h"

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 8,
    DYNAMIC_COUNT_WITH_CACHES = EVENT_BC - EVENT_I1MR,
    DYNAMIC_COUNT_OF_HEAP = EVENT_BC - EVENT_ALLOCS
};

Running running;

/* The dynamic clocks are handled two at a time. */
typedef ULong Pair __attribute__((vector_size(2 * sizeof(ULong)), aligned(sizeof(ULong))));

/* Gives the function a constant to unroll by, for the two usual sets of events. */
ALWAYS_INLINE void with_dynamic_count(void (*function)(const Frame *, UInt), const Frame *frame)
{
    if (events.dynamic_count == DYNAMIC_COUNT_WITH_CACHES)
        function(frame, DYNAMIC_COUNT_WITH_CACHES);
    else if (events.dynamic_count == DYNAMIC_COUNT_OF_HEAP)
        function(frame, DYNAMIC_COUNT_OF_HEAP);
    else
        function(frame, events.dynamic_count);
}

ALWAYS_INLINE ULong *dynamic_entered(const Frame *frame, UInt count)
{
    return &running.stack->dynamic_entered[(frame - running.stack->frames) * count];
}

static void set_capacity(Stack *stack, UInt capacity)
{
    stack->frames = VG_(realloc)("cgprof.frames", stack->frames, capacity * sizeof(Frame));
    /* A push does not copy the clocks that stand still, which are 0. */
    for (; stack->capacity < capacity; stack->capacity++)
        stack->frames[stack->capacity] = (Frame){0};
    stack->dynamic_entered =
        VG_(realloc)("cgprof.frames", stack->dynamic_entered,
                     ((SizeT)capacity * events.dynamic_count + 1) * sizeof(ULong));
}

Stack *stack_new(Origin origin)
{
    static Function nobody;
    static Edge no_call = {.callee = &nobody};
    Stack *stack = memory_new(sizeof *stack);
    stack->origin = origin;
    set_capacity(stack, FIRST_CAPACITY);
    stack->top = stack->frames;
    *stack->top = (Frame){.sp = ~(Addr)0, .edge = &no_call, .flags = FRAME_HAS_DYNAMIC};
    return stack;
}

void stack_delete(Stack *stack)
{
    while (stack != NULL) {
        tl_assert(stack != running.stack);
        Stack *interrupted = stack->interrupted;
        if (stack->home_link != NULL)
            *stack->home_link = NULL;
        for (PendingAllocation *call = stack->heap.native.outer, *next; call != NULL; call = next) {
            next = call->outer;
            VG_(free)(call);
        }
        VG_(free)(stack->frames);
        VG_(free)(stack->dynamic_entered);
        VG_(free)(stack);
        stack = interrupted;
    }
}

void frames_reserve(void)
{
    Stack *stack = running.stack;
    const UInt depth = frames_depth();
    if (depth + 1 >= stack->capacity) {
        set_capacity(stack, 2 * stack->capacity);
        running.top = &stack->frames[depth];
    }
    running.limit = &stack->frames[stack->capacity - 1];
}

void frames_forbid_fast_push(void)
{
    running.limit = NULL;
}

static inline void copy_dynamic_clocks(const Frame *frame, UInt count)
{
    Pair *entered = (Pair *)dynamic_entered(frame, count);
    const Pair *clock = (const Pair *)&running.dynamic_clock[events.first_dynamic];
#pragma GCC unroll 5
    for (UInt i = 0; i < count / 2; i++)
        entered[i] = clock[i];
}

void frames_charge_first(Slot slot, Event event, ULong amount)
{
    for (Frame *frame = running.top; !(frame->flags & FRAME_HAS_DYNAMIC); frame--) {
        frame->flags |= FRAME_HAS_DYNAMIC;
        if (frame->flags & FRAME_PASSIVE)
            continue;
        with_dynamic_count(copy_dynamic_clocks, frame);
        /* For when the frame is settled. */
        const ULong *inclusive = &live->shared.counts[frame->edge->dynamic_slot];
        __builtin_prefetch(inclusive);
        __builtin_prefetch(inclusive + events.dynamic_count - 1);
    }
    frames_charge_again(slot, event, amount);
}

static inline void add_dynamic_cost(const Frame *frame, UInt count)
{
    Pair *inclusive = (Pair *)&live->shared.counts[frame->edge->dynamic_slot];
    const Pair *entered = (const Pair *)dynamic_entered(frame, count);
    const Pair *clock = (const Pair *)&running.dynamic_clock[events.first_dynamic];
#pragma GCC unroll 5
    for (UInt i = 0; i < count / 2; i++)
        inclusive[i] += clock[i] - entered[i];
}

static NEVER_INLINE void settle_first_dynamic(const Frame *frame)
{
    frame->edge->dynamic_slot = slots_take_cold(events.dynamic_count);
    live_counts();
    add_dynamic_cost(frame, events.dynamic_count);
}

void frames_settle_dynamic(const Frame *frame)
{
    if (UNLIKELY(frame->edge->dynamic_slot == 0))
        settle_first_dynamic(frame);
    else
        with_dynamic_count(add_dynamic_cost, frame);
}

#define FOR_EACH_ACTIVE_FRAME(frame)                                                               \
    for (Frame * (frame) = (Frame *)frame_active_from(running.top);                                \
         (frame) > running.stack->frames; (frame) = (Frame *)frame_active_from((frame)-1))

void frames_close(void)
{
    if (running.stack == NULL)
        return;
    live_counts();
    tl_assert(running.top->context != NULL && frames_depth() < running.stack->capacity);
    for (UInt i = 0; running.collecting && i < CLOCK_COUNT; i++)
        running.top->context->cost[i] += live->shared.clock[i];
    FOR_EACH_ACTIVE_FRAME(frame)
    {
        tl_assert(function_is_on_stack[frame->edge->callee_id]);
        tl_assert(!(frame->flags & FRAME_HAS_DYNAMIC) || (frame[-1].flags & FRAME_HAS_DYNAMIC));
        frames_settle_clocks(&live->shared, frame, CLOCK_COUNT);
        frames_change_context(frame[-1].context, frame->context, live->shared.clock, CLOCK_COUNT);
        if (frame->flags & FRAME_HAS_DYNAMIC)
            frames_settle_dynamic(frame);
    }
    running.stack->top = running.top;
    running.stack = NULL;
}

static void find_contexts(Stack *stack, Context *root)
{
    Context *context = stack->frames->context = root;
    for (Frame *frame = stack->frames + 1; frame <= stack->top; frame++) {
        const Edge *edge = frame->edge;
        if (!site_is_origin(edge->site) && (frame->flags & FRAME_TAIL)) /* its frame may be gone */
            context = context_step(context, edge->site->function->id);
        if (!edge->callee->is_skipped || site_is_origin(edge->site))
            context = context_step(context, edge->key);
        frame->context = context;
    }
    stack->root = root;
    stack->generation = contexts_generation();
}

void frames_open(Stack *stack, Context *root)
{
    tl_assert(running.stack == NULL && root->parent == 0);
    running.stack = stack;
    running.top = stack->top;
    frames_forbid_fast_push();
    FOR_EACH_ACTIVE_FRAME(frame)
    {
        tl_assert(!(frame->flags & FRAME_PASSIVE) && !function_is_on_stack[frame->edge->callee_id]);
        function_is_on_stack[frame->edge->callee_id] = True;
        for (UInt i = 0; i < CLOCK_COUNT; i++)
            frame->entered[i] = live->shared.clock[i];
        if (frame->flags & FRAME_HAS_DYNAMIC)
            copy_dynamic_clocks(frame, events.dynamic_count);
    }
    if (stack->root != root || stack->generation != contexts_generation())
        find_contexts(stack, root);
    FOR_EACH_ACTIVE_FRAME(frame)
    {
        frames_change_context(frame->context, frame[-1].context, frame->entered, CLOCK_COUNT);
    }
    for (UInt i = 0; running.collecting && i < CLOCK_COUNT; i++)
        running.top->context->cost[i] -= live->shared.clock[i];
}

void frames_charge_site(const Frame *owner, Site *site, Event event, ULong amount)
{
    if (!running.collecting)
        return;
    frames_charge(live_cost_slot(site) + event, event, amount);
    if (LIKELY(owner == running.top))
        return;
    tl_assert(running.stack->frames <= owner && owner < running.top);
    running.top->context->cost[event] -= amount;
    owner->context->cost[event] += amount;
    for (const Frame *frame = owner + 1; frame <= running.top; frame++)
        dynamic_entered(frame, events.dynamic_count)[event - events.first_dynamic] += amount;
}

void frames_charge_site_pair(const Frame *owner, Site *site, Event event, ULong amount)
{
    if (LIKELY(owner == running.top && site->cost_slot != 0 && running.collecting)) {
        frames_charge(site->cost_slot + event, event, 1);
        frames_charge(site->cost_slot + event + 1, event + 1, amount);
    } else {
        frames_charge_site(owner, site, event, 1);
        frames_charge_site(owner, site, event + 1, amount);
    }
}

Site *frames_skipping_site(const Function *function)
{
    if (!function->is_skipped)
        return NULL;
    Site *site = NULL;
    if (function->is_stub) {
        site = live->calling;
        if (site == NULL || !site->function->is_skipped)
            return site;
    }
    const Edge *edge = running.top->edge;
    return edge->callee->is_skipped && !site_is_origin(edge->site) ? edge->site : site;
}
