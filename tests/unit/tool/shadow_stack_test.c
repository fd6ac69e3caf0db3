/* Random programs run on machine.h. The tool sees only their jumps, stack pointers and memory, and
 * must reach the costs of call_model.h, which knows what they did. */
#include <string.h>

#include "call_model.h"
#include "options/options.h"
#include "runtime/calls/stacks.h"
#include "runtime/state/collection.h"
#include "trial.h"

enum {
    SEEDS = 12,
    STEPS = 3000,
    WORD = sizeof(Addr),
    STACK_SIZE = 32768,
    STACKS = 1024,
    SIGNAL_FRAME_SIZE = 512,
    MAX_HANDLERS = 3,
    MAX_COROUTINES = 5,
    /* Few functions are called, so that recursion of every kind is frequent. */
    CALLED_FUNCTIONS = 7,
    SIGNAL_RESTORER = FIRST_FUNCTION + CALLED_FUNCTIONS,
    /* Each coroutine starts in a function of its own. Otherwise two stacks could hold the same
     * return addresses, and nothing would tell which of them a copy is. */
    FIRST_ROOT
};

typedef enum {
    CALL,
    RETURN,
    TOGGLE,
    REOPEN,
    TAIL_CALL,
    CALL_WITH_POPPED_ARGUMENTS,
    LONGJMP,
    SIGNAL,
    SWITCH,
    CALL_ON_NEW_STACK,
    COPY_STACK,
    CHANGE_REGION,
    ACTION_COUNT
} Action;

static UInt allowed; /* a bit for each Action */
static UInt *done;   /* by Action, over all seeds */

static Task *task;
static Task *coroutines[MAX_COROUTINES]; /* the thread is the first */
static UInt next_root = FIRST_ROOT, handlers;

static Addr unused_stack(void)
{
    static Addr memory;
    static Bool is_used[STACKS];
    if (memory == 0)
        memory = (Addr)memory_pages((SizeT)STACKS * STACK_SIZE);
    UInt index = random_below(STACKS);
    for (UInt tries = 1; is_used[index]; tries++, index = (index + 1) % STACKS)
        assert_true(tries < STACKS);
    is_used[index] = True;
    return memory + (Addr)index * STACK_SIZE;
}

static Addr first_sp(Addr memory)
{
    return arch_entry_sp(memory + STACK_SIZE - SIGNAL_FRAME_SIZE);
}

/* The stack pointer at a function's first instruction. */
static Addr real_sp(Addr entry_sp)
{
    return entry_sp - arch_entry_sp(0);
}

static Bool has_link_register(void)
{
    return real_sp(0) != 0;
}

/* Such a function has nowhere to keep its return address during a call. */
static Bool is_leaf(const Call *call)
{
    return has_link_register() && call->body_sp == real_sp(call->entry_sp);
}

static Addr random_words(UInt limit)
{
    return (Addr)random_below(limit) * WORD;
}

static UInt any_function(void)
{
    return FIRST_FUNCTION + random_below(CALLED_FUNCTIONS);
}

static Task *new_task(Addr memory)
{
    Task *created = memory_permanent(sizeof *created);
    created->memory = memory;
    return created;
}

static Call *top_of(Task *owner)
{
    return &owner->calls[owner->depth - 1];
}

/* The index of the call that the top chain of tail calls began with. */
static UInt chain_start(const Task *owner)
{
    UInt index = owner->depth - 1;
    while (owner->calls[index].point == POINT_JUMP)
        index--;
    return index;
}

static Addr return_address_of(const Call *call)
{
    return address_after(call->caller, call->point);
}

static void push(Call call)
{
    call.body_sp = real_sp(call.entry_sp) - (has_link_register() ? 2 : 1) * random_words(4);
    if (call.function >= FIRST_ROOT && is_leaf(&call))
        call.body_sp -= 2 * sizeof(Addr);
    task->calls[task->depth++] = call;
    if (!is_leaf(&call))
        *(Addr *)arch_return_address_slot(call.entry_sp, call.body_sp - WORD) =
            return_address_of(&task->calls[chain_start(task)]);
    model_count_call(&call);
}

static void push_root(Origin origin, UInt function, Addr sp)
{
    push((Call){.caller = FIRST_ORIGIN + origin, .function = function, .entry_sp = sp});
}

static void call_at(UInt caller, UInt function, Addr sp, UInt popped)
{
    const Point point = one_in(2) ? POINT_CALL : POINT_OTHER_CALL;
    push((Call){caller, function, point, sp, .popped = popped});
    machine_transfer(caller, point, entry_of(function), real_sp(sp));
}

static Bool call_with(UInt popped)
{
    const Call *top = top_of(task);
    if (task->depth == MAX_DEPTH || is_leaf(top))
        return False;
    call_at(top->function, any_function(), top->body_sp - popped - WORD, popped);
    return True;
}

static Bool call(void)
{
    return call_with(0);
}

static Bool call_with_popped_arguments(void)
{
    return call_with(has_link_register() ? 0 : WORD + random_words(4));
}

static Bool is_recursive_tail_call(UInt index)
{
    return task->calls[index].point == POINT_JUMP && model_is_recursive(task, index);
}

/* The tool drops the frame of a recursive tail call at the next one, to keep its stack bounded.
 * Where it has to work out a stack anew, it can make up for one such frame in a context, and for
 * none in a coroutine that leaves its starter. */
static Bool tail_call_would_lose_a_frame(void)
{
    if (!is_recursive_tail_call(task->depth - 1))
        return False;
    return task->starter != NULL ||
           ((allowed & 1U << CHANGE_REGION) && is_recursive_tail_call(task->depth - 2));
}

static Bool tail_call(void)
{
    const Call *top = top_of(task);
    const UInt function = any_function();
    if (task->depth == MAX_DEPTH || top->function >= FIRST_ROOT || function == top->function ||
        tail_call_would_lose_a_frame())
        return False;
    /* If the callee takes fewer arguments, the return address moves up. */
    Call *start = &task->calls[chain_start(task)];
    const Addr shift = random_words(start->popped / WORD + 1);
    start->entry_sp += shift;
    start->popped -= shift;
    push((Call){top->function, function, POINT_JUMP, .entry_sp = start->entry_sp});
    machine_transfer(top->function, POINT_JUMP, entry_of(function), real_sp(start->entry_sp));
    return True;
}

/* A return instruction in `function` ends the running task's innermost call. */
static void end_call(UInt function)
{
    task->depth = chain_start(task);
    const Call *ended = &task->calls[task->depth];
    machine_transfer(function, POINT_RETURN, return_address_of(ended),
                     ended->entry_sp + WORD + ended->popped);
}

static void work(void)
{
    for (UInt count = random_below(3); count > 0; count--) {
        const Event event =
            one_in(2) ? EVENT_IR : events.columns[random_below(events.column_count)];
        const ULong amount = 1 + random_below(1000);
        /* What an allocator does is its caller's. */
        const UInt frames_down =
            event == EVENT_ALLOCS && task->depth > 1 && top_of(task)->point != POINT_JUMP;
        model_charge(task, task->depth - frames_down, event, amount);
        machine_charge(event, amount, frames_down);
    }
}

static void leave_handler(void)
{
    model_collection.collecting = task->was_collecting;
    task = task->interrupted;
    handlers--;
}

/* A handler returns to a function of libc's, which asks the kernel to go back. */
static void return_from_handler(void)
{
    const UInt function = top_of(task)->function;
    const Addr sp = task->calls[0].entry_sp + WORD;
    task->depth = 0;
    push_root(ORIGIN_SIGNAL, SIGNAL_RESTORER, arch_entry_sp(sp));
    machine_transfer(function, POINT_RETURN, entry_of(SIGNAL_RESTORER), sp);
    work();
    leave_handler();
    stacks_leave_handler();
}

static Bool return_(void)
{
    if (chain_start(task) > 0)
        end_call(top_of(task)->function);
    else if (task->interrupted != NULL)
        return_from_handler();
    else
        return False;
    return True;
}

static Bool take_signal(void)
{
    if (handlers == MAX_HANDLERS)
        return False;
    const Addr interrupted_sp = top_of(task)->body_sp;
    const Addr sp =
        one_in(3) ? first_sp(unused_stack()) : arch_entry_sp(interrupted_sp - SIGNAL_FRAME_SIZE);
    Task *handler = new_task(0);
    handler->interrupted = task;
    handler->was_collecting = model_collection.collecting;
    model_collection.collecting = True;
    task = handler;
    handlers++;
    push_root(ORIGIN_SIGNAL, any_function(), sp);
    machine_enter_handler(top_of(task)->function, interrupted_sp, real_sp(sp));
    return True;
}

/* With a link register, a jump to such a caller looks like one within the function itself. */
static Bool is_like_its_caller(void)
{
    const UInt start = chain_start(task);
    Bool is_alike = False;
    for (UInt i = start; start > 0 && i < task->depth; i++)
        is_alike |= task->calls[i].function == task->calls[start].caller;
    return is_alike && has_link_register();
}

/* To any function that has not been left, also out of signal handlers. */
static Bool long_jump(void)
{
    const Call from = *top_of(task);
    if ((task->interrupted == NULL && chain_start(task) == 0) || is_like_its_caller())
        return False;
    if (task->interrupted != NULL && (chain_start(task) == 0 || one_in(2))) {
        do
            leave_handler();
        while (task->interrupted != NULL && (one_in(2) || is_leaf(top_of(task))));
    } else {
        task->depth = chain_start(task);
    }
    while (chain_start(task) > 0 && (!one_in(3) || is_leaf(top_of(task)))) /* it called setjmp */
        task->depth = chain_start(task);
    const Call *to = top_of(task);
    stacks_pointer_replaced(from.body_sp, to->body_sp);
    machine_transfer(from.function, POINT_JUMP, address_after(to->function, POINT_CALL),
                     to->body_sp);
    return True;
}

/* A task is resumed by the return of its innermost call, as from swapcontext. */
static Bool can_suspend(void)
{
    const UInt start = chain_start(task);
    return task->interrupted == NULL && start > 0 && task->calls[start].popped == 0;
}

static Bool is_active(const Task *other)
{
    const Task *part = task;
    while (part != NULL && part != other)
        part = part->starter;
    return part != NULL;
}

/* Takes the place, and the memory, of one that is never resumed. NULL if there is no place. */
static Task *new_coroutine(void)
{
    Task **place = &coroutines[1 + random_below(MAX_COROUTINES - 1)];
    if (next_root == FUNCTIONS_END || is_active(*place))
        return NULL;
    return *place = new_task(*place != NULL ? (*place)->memory : unused_stack());
}

static void leave_starters(void)
{
    for (Task *part = task, *starter; (starter = part->starter) != NULL; part = starter) {
        part->starter = NULL;
        part->calls[0].caller = FIRST_ORIGIN + ORIGIN_COROUTINE;
        part->calls[0].point = POINT_CALL;
    }
}

static void resume(Task *next, Call from)
{
    task = next;
    stacks_pointer_replaced(from.body_sp, task->calls[chain_start(task)].entry_sp);
    end_call(from.function);
}

static Bool switch_task(void)
{
    if (!can_suspend())
        return False;
    const Call from = *top_of(task);
    Task *next = one_in(5) ? new_coroutine() : coroutines[random_below(MAX_COROUTINES)];
    if (next == NULL || next == task)
        return False;
    leave_starters();
    if (next->depth > 0) {
        resume(next, from);
        return True;
    }
    task = next;
    const Addr sp = first_sp(task->memory);
    push_root(ORIGIN_COROUTINE, next_root++, sp);
    stacks_pointer_replaced(from.body_sp, sp - WORD);
    machine_transfer(from.function, POINT_RETURN, entry_of(top_of(task)->function), real_sp(sp));
    return True;
}

static Bool call_on_new_stack(void)
{
    Task *next = can_suspend() && !is_leaf(top_of(task)) ? new_coroutine() : NULL;
    if (next == NULL)
        return False;
    const Call *from = top_of(task);
    next->starter = task;
    task = next;
    stacks_pointer_replaced(from->body_sp, first_sp(task->memory) + WORD);
    call_at(from->function, next_root++, first_sp(task->memory), 0);
    return True;
}

/* The running stack, as when it grows, or a suspended one, as when a collector shrinks it. */
static Bool copy_stack(void)
{
    Task *moved = one_in(2) ? task : coroutines[random_below(MAX_COROUTINES)];
    if (!can_suspend() || task->starter != NULL || moved == NULL)
        return False;
    const Call from = *top_of(task);
    const Addr distance = unused_stack() - moved->memory, low = top_of(moved)->body_sp;
    const SizeT size = moved->memory + STACK_SIZE - low;
    memcpy((void *)(low + distance), (void *)low, size);
    memset((void *)low, 0, size);
    moved->memory += distance;
    for (UInt i = 0; i < moved->depth; i++) {
        moved->calls[i].entry_sp += distance;
        moved->calls[i].body_sp += distance;
    }
    if (moved == task)
        resume(task, from);
    return True;
}

static Bool toggle(void)
{
    model_collection.collecting = !model_collection.collecting;
    collection_toggle();
    return True;
}

static Bool reopen(void)
{
    collection_reopen();
    return True;
}

static Bool change_region(void)
{
    current_thread->region = model_collection.region = random_below(3);
    return reopen();
}

/* Each returns False, with nothing done, if the program cannot do that now. */
static const struct {
    Bool (*perform)(void);
    UInt percent;
} actions[ACTION_COUNT] = {[CALL] = {call, 32},
                           [RETURN] = {return_, 28},
                           [TOGGLE] = {toggle, 1},
                           [REOPEN] = {reopen, 1},
                           [TAIL_CALL] = {tail_call, 16},
                           [CALL_WITH_POPPED_ARGUMENTS] = {call_with_popped_arguments, 6},
                           [LONGJMP] = {long_jump, 3},
                           [SIGNAL] = {take_signal, 1},
                           [SWITCH] = {switch_task, 7},
                           [CALL_ON_NEW_STACK] = {call_on_new_stack, 1},
                           [COPY_STACK] = {copy_stack, 3},
                           [CHANGE_REGION] = {change_region, 1}};

static void run_program(void)
{
    /* The helpers come in several builds, by which events are counted. */
    options = (Options){.contexts = True, .collect_atstart = True};
    options.cache_sim = one_in(2);
    options.heap = !one_in(4);
    options.systime = one_in(4) ? SYSTIME_NSEC : SYSTIME_NO;
    task = coroutines[0] = new_task(unused_stack());
    push_root(ORIGIN_THREAD, next_root++, first_sp(task->memory));
    machine_start(top_of(task)->function, real_sp(top_of(task)->entry_sp));

    for (UInt step = 1; step <= STEPS; step++) {
        work();
        Action action = 0;
        for (UInt dice = random_below(100); dice >= actions[action].percent; action++)
            dice -= actions[action].percent;
        if (allowed & 1U << action)
            done[action] += actions[action].perform();
        if (step % (STEPS / 3) == 0)
            assert_tool_matches_model();
    }
}

static void run_programs(void **state)
{
    allowed = 1U << CALL | 1U << RETURN | 1U << TOGGLE | 1U << REOPEN | *(const UInt *)*state;
    done = shared_with_trials(ACTION_COUNT * sizeof *done);
    run_trials(run_program, SEEDS);
    for (Action action = 0; action < ACTION_COUNT; action++)
        assert_true(!(allowed & 1U << action) || done[action] >= 5 * SEEDS);
}

#define PROGRAMS_WITH(title, more_actions)                                                         \
    {                                                                                              \
        .name = (title), .test_func = run_programs, .initial_state = &(UInt)                       \
        {                                                                                          \
            more_actions                                                                           \
        }                                                                                          \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAMS_WITH("calls_and_recursion", 0),
        PROGRAMS_WITH("tail_calls", 1U << TAIL_CALL),
        PROGRAMS_WITH("popped_arguments", 1U << CALL_WITH_POPPED_ARGUMENTS | 1U << TAIL_CALL),
        PROGRAMS_WITH("longjmp", 1U << LONGJMP),
        PROGRAMS_WITH("signal_handlers", 1U << SIGNAL | 1U << LONGJMP),
        PROGRAMS_WITH("coroutines", 1U << SWITCH),
        PROGRAMS_WITH("calls_on_new_stacks", 1U << CALL_ON_NEW_STACK | 1U << SWITCH),
        PROGRAMS_WITH("copied_stacks", 1U << COPY_STACK | 1U << SWITCH),
        PROGRAMS_WITH("regions", 1U << CHANGE_REGION | 1U << TAIL_CALL),
        PROGRAMS_WITH("all_in_one_region", ~(1U << CHANGE_REGION)),
        PROGRAMS_WITH("all_together", ~0U)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
