#include "runtime/frames.h"

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 8
};

Running running;

/* The rare clocks are handled two at a time. */
typedef ULong Pair __attribute__((vector_size(2 * sizeof(ULong)), aligned(sizeof(ULong))));

static UInt rare_count(void)
{
    return VG_ROUNDUP(events.end - events.first_rare, 2);
}

static ULong *rare_entered(const Frame *frame)
{
    return &running.stack->rare_entered[(frame - running.stack->frames) * rare_count()];
}

static void set_capacity(Stack *stack, UInt capacity)
{
    stack->capacity = capacity;
    stack->frames = VG_(realloc)("cgprof.frames", stack->frames, capacity * sizeof(Frame));
    stack->rare_entered = VG_(realloc)("cgprof.frames", stack->rare_entered,
                                       ((SizeT)capacity * rare_count() + 1) * sizeof(ULong));
}

Stack *stack_new(Origin origin)
{
    static Function nobody;
    static Edge no_call = {.callee = &nobody};
    Stack *stack = memory_new(sizeof *stack);
    stack->origin = origin;
    set_capacity(stack, FIRST_CAPACITY);
    stack->top = stack->frames;
    *stack->top = (Frame){.sp = ~(Addr)0, .edge = &no_call, .flags = FRAME_HAS_RARE};
    return stack;
}

void stack_delete(Stack *stack)
{
    while (stack != NULL) {
        Stack *interrupted = stack->interrupted;
        if (stack->home_link != NULL)
            *stack->home_link = NULL;
        for (PendingAllocation *call = stack->allocation.outer, *next; call != NULL; call = next) {
            next = call->outer;
            VG_(free)(call);
        }
        VG_(free)(stack->frames);
        VG_(free)(stack->rare_entered);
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

void frames_forbid_quick_push(void)
{
    running.limit = NULL;
}

static void copy_rare_clocks(const Frame *frame)
{
    ULong *entered = rare_entered(frame);
    const ULong *clock = &running.rare_clock[events.first_rare];
    for (UInt i = 0, count = rare_count(); i < count; i += 2)
        *(Pair *)&entered[i] = *(const Pair *)&clock[i];
}

void frames_copy_rare_clocks(void)
{
    for (Frame *frame = running.top; !(frame->flags & FRAME_HAS_RARE); frame--) {
        frame->flags |= FRAME_HAS_RARE;
        if (!(frame->flags & FRAME_PASSIVE))
            copy_rare_clocks(frame);
    }
}

void frames_settle_rare(const Frame *frame)
{
    Edge *edge = frame->edge;
    if (UNLIKELY(edge->rare_slot == 0)) {
        edge->rare_slot = slots_take_rare(rare_count());
        live_counts();
    }
    ULong *inclusive = &live->shared.counts[edge->rare_slot];
    const ULong *entered = rare_entered(frame), *clock = &running.rare_clock[events.first_rare];
    for (UInt i = 0, count = rare_count(); i < count; i += 2)
        *(Pair *)&inclusive[i] += *(const Pair *)&clock[i] - *(const Pair *)&entered[i];
}

static Frame *active_at_or_below(Frame *frame)
{
    return frame->flags & FRAME_PASSIVE ? frame - frame->to_active : frame;
}

#define FOR_EACH_ACTIVE_FRAME(frame)                                                               \
    for (Frame * (frame) = active_at_or_below(running.top); (frame) > running.stack->frames;       \
         (frame) = active_at_or_below((frame)-1))

void frames_close(void)
{
    if (running.stack == NULL)
        return;
    live_counts();
    frames_pay_context(&live->shared, running.top->context, CLOCK_COUNT);
    FOR_EACH_ACTIVE_FRAME(frame)
    {
        frames_settle_clocks(&live->shared, frame, CLOCK_COUNT);
        if (frame->flags & FRAME_HAS_RARE)
            frames_settle_rare(frame);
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
            context = context_step(context, edge->callee_id);
        frame->context = context;
    }
    stack->root = root;
    stack->generation = contexts_generation();
}

void frames_open(Stack *stack, Context *root)
{
    running.stack = stack;
    running.top = stack->top;
    frames_forbid_quick_push();
    for (UInt i = 0; i < CLOCK_COUNT; i++)
        running.flushed[i] = live->shared.clock[i];
    FOR_EACH_ACTIVE_FRAME(frame)
    {
        function_is_on_stack[frame->edge->callee_id] = True;
        for (UInt i = 0; i < CLOCK_COUNT; i++)
            frame->entered[i] = live->shared.clock[i];
        if (frame->flags & FRAME_HAS_RARE)
            copy_rare_clocks(frame);
    }
    if (stack->root != root || stack->generation != contexts_generation())
        find_contexts(stack, root);
}

void frames_charge_site(const Frame *owner, Site *site, Event event, ULong amount)
{
    if (!running.collecting)
        return;
    frames_charge(live_cost_slot(site) + event, event, amount);
    if (LIKELY(owner == running.top))
        return;
    running.top->context->cost[event] -= amount;
    owner->context->cost[event] += amount;
    for (const Frame *frame = owner + 1; frame <= running.top; frame++)
        rare_entered(frame)[event - events.first_rare] += amount;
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

Site *frames_payer(const Function *function)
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
