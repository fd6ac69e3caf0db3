#include "call_model.h"

#include <string.h>

#include "plain_tree.h"
#include "runtime/state/collection.h"
#include "trial.h"

Collection model_collection = {.collecting = True};

static EdgeCosts expected;

static EdgeCost *cost_of(const Call *call)
{
    return &expected[call->caller][call->point][call->function];
}

Bool model_is_recursive(const Task *task, UInt index)
{
    for (const Task *part = task; part != NULL; part = part->starter) {
        for (UInt i = 0; i < (part == task ? index : part->depth); i++) {
            if (part->calls[i].function == task->calls[index].function)
                return True;
        }
    }
    return False;
}

void model_count_call(const Call *call)
{
    cost_of(call)->calls += model_collection.collecting;
}

/* Returns the context of the last of the calls. NOLINTNEXTLINE(misc-no-recursion): few starters */
static PlainNode *charge_calls(const Task *task, UInt depth, Event event, ULong amount)
{
    PlainNode *node = task->starter != NULL
                          ? charge_calls(task->starter, task->starter->depth, event, amount)
                          : plain_root(model_collection.region);
    for (UInt i = 0; i < depth; i++) {
        if (!model_is_recursive(task, i))
            cost_of(&task->calls[i])->inclusive[event] += amount;
        node = plain_step(node, task->calls[i].function);
    }
    return node;
}

void model_charge(const Task *task, UInt depth, Event event, ULong amount)
{
    if (model_collection.collecting)
        plain_charge(charge_calls(task, depth, event, amount), event, amount);
}

static void assert_same_cost(const EdgeCost *found, const Call *call)
{
    const EdgeCost *wanted = cost_of(call);
    if (memcmp(found, wanted, sizeof *found) == 0)
        return;
    print_error("the edge from point %d of function %u to function %u differs\n", call->point,
                call->caller, call->function);
    assert_int_equal(found->calls, wanted->calls);
    for (UInt event = 0; event < EVENT_LIMIT; event++)
        assert_int_equal(found->inclusive[event], wanted->inclusive[event]);
}

void assert_tool_matches_model(void)
{
    static EdgeCosts found;
    memset(found, 0, sizeof found);
    frames_close();
    machine_add_edge_costs(found);
    Call call;
    for (call.caller = 0; call.caller < FUNCTIONS_END; call.caller++) {
        assert_false(function_is_on_stack[call.caller]);
        for (call.point = 0; call.point < POINT_COUNT; call.point++) {
            for (call.function = 0; call.function < FUNCTIONS_END; call.function++)
                assert_same_cost(&found[call.caller][call.point][call.function], &call);
        }
    }
    assert_contexts_match_plain_trees();
    collection_reopen();
}
