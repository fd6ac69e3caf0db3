/* Each rule finds a cost that is out of place. The one with the largest share of its event's total
 * is reported.
 *
 * A profile that misses the start of its run (a dump, a region, a forked child) lacks the recursive
 * calls that were open by then, since those have no count and no cost. Its cycles cannot be seen,
 * so there a function's calls are judged one by one and not as a sum. */
#include "analysis/summary/self_check.h"

#include "analysis/summary/call_graph.h"
#include "analysis/summary/cycles.h"
#include "base/text.h"
#include "cgprof_format.h"

#include <stdlib.h>
#include <string.h>

enum {
    NAME_BYTES = 200
};

/* For the rules that are no matter of exact arithmetic: the share of the total that matters. */
static const double NOTABLE_SHARE = 0.01;
/* For the others. A few instructions can stray where code has neither symbols nor unwind tables. */
static const double SMALLEST_SHARE = 0.001;

typedef enum {
    RULE_WITHIN_TOTAL,
    RULE_COVERS_PARTS,
    RULE_KEEPS_CALLERS,
    RULE_PROGRAM_IS_NAMED
} Rule;

typedef struct {
    Rule rule;
    FunctionId function;
    size_t event;
    Cost cost, bound; /* the cost should not be above the bound */
} Breach;

typedef struct {
    const Profile *profile;
    /* Only its totals, edges and functions' costs are filled in. An inclusive cost is the sum of
     * the calls into the function. */
    Summary sums;
    bool *is_called;               /* by function: by another, or by a stand-in */
    uint32_t *rows;                /* by function: the rows of calls from or to it */
    bool has_negative[MAX_EVENTS]; /* as in a difference, where a part can exceed the whole */
    Breach worst;
    double worst_share; /* 0 while there is no breach */
} Checker;

static void note_signs(Checker *checker, const Cost *costs)
{
    for (size_t event = 0; event < checker->profile->event_count; event++)
        checker->has_negative[event] |= costs[event] < 0;
}

static bool add_self_costs(Checker *checker)
{
    const Table *costs = &checker->profile->costs;
    Summary *sums = &checker->sums;
    bool ok = true;
    for (uint32_t row = 0; row < costs->count; row++) {
        const Site *site = table_key(costs, row);
        ok &= costs_add(sums->functions[site->function.index].self, table_values(costs, row),
                        costs->width);
    }
    for (uint32_t i = 0; i < sums->function_count; i++) {
        ok &= costs_add(sums->totals, sums->functions[i].self, costs->width);
        note_signs(checker, sums->functions[i].self);
    }
    return ok;
}

static bool add_calls(Checker *checker)
{
    const Profile *profile = checker->profile;
    Summary *sums = &checker->sums;
    bool ok = true;
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        const Edge edge = {call->site.function, call->callee};
        const Cost *values = table_values(&profile->calls, row);
        summary_prefetch_edge(sums, &profile->calls, row);
        FunctionSummary *callee = &sums->functions[edge.callee.index];
        ok &= costs_add_row(&sums->edges, &edge, values) &&
              costs_add(callee->inclusive, values + CALL_COSTS, profile->event_count);
        note_signs(checker, values + CALL_COSTS);
        checker->rows[edge.caller.index]++;
        checker->rows[edge.callee.index]++;
        checker->is_called[edge.callee.index] |= edge.caller.index != edge.callee.index;
    }
    return ok;
}

static double notable_cost(const Checker *checker, size_t event)
{
    return NOTABLE_SHARE * (double)checker->sums.totals[event];
}

/* An excess of up to `slack` is no breach. */
static void judge(Checker *checker, Breach breach, double slack)
{
    if (checker->has_negative[breach.event] || (double)(breach.cost - breach.bound) <= slack)
        return;
    const double share =
        (double)(breach.cost - breach.bound) / ((double)checker->sums.totals[breach.event] + 1);
    /* The first event is the one that reports lead with. */
    if (checker->worst_share == 0 ||
        ((breach.event == 0) != (checker->worst.event == 0) ? breach.event == 0
                                                            : share > checker->worst_share)) {
        checker->worst = breach;
        checker->worst_share = share;
    }
}

/* A weighted merge rounds each row by less than 1. */
static void judge_exactly(Checker *checker, Rule rule, FunctionId function, const Cost *costs,
                          const Cost *bounds, uint32_t rows)
{
    for (size_t event = 0; event < checker->profile->event_count; event++)
        judge(checker, (Breach){rule, function, event, costs[event], bounds[event]},
              rows + SMALLEST_SHARE * (double)checker->sums.totals[event]);
}

static void check_functions(Checker *checker)
{
    const Summary *sums = &checker->sums;
    for (uint32_t i = 0; i < sums->function_count; i++) {
        const FunctionSummary *function = &sums->functions[i];
        if (!checker->is_called[i])
            continue;
        judge_exactly(checker, RULE_WITHIN_TOTAL, (FunctionId){i}, function->inclusive,
                      sums->totals, checker->rows[i]);
        judge_exactly(checker, RULE_COVERS_PARTS, (FunctionId){i}, function->self,
                      function->inclusive, checker->rows[i]);
    }
    for (uint32_t row = 0; row < sums->edges.count; row++) {
        const FunctionId caller = ((const Edge *)table_key(&sums->edges, row))->caller;
        if (checker->is_called[caller.index])
            judge_exactly(checker, RULE_COVERS_PARTS, caller,
                          table_values(&sums->edges, row) + CALL_COSTS,
                          sums->functions[caller.index].inclusive, checker->rows[caller.index]);
    }
}

/* A function that nothing calls is shown with its own cost plus that of its calls. */
static void check_roots(Checker *checker, const Cycles *cycles)
{
    for (uint32_t i = 0; i < checker->sums.function_count; i++)
        if (!checker->is_called[i])
            judge_exactly(checker, RULE_WITHIN_TOTAL, (FunctionId){i}, cycles_ceiling(cycles, i),
                          checker->sums.totals, checker->rows[i]);
}

/* What a function or a whole cycle spends must have come in by calls from outside it. */
static void check_sums(Checker *checker, const Cycles *cycles)
{
    const Summary *sums = &checker->sums;
    const size_t events = checker->profile->event_count;
    Table entries = table_make(sizeof(uint32_t), events); /* a component -> the calls into it */
    uint32_t *rows = memory_zeroed(sums->function_count, sizeof *rows); /* by component */
    for (uint32_t i = 0; i < sums->function_count; i++)
        rows[cycles->component[i]] += checker->rows[i];
    bool ok = true;
    for (uint32_t row = 0; row < sums->edges.count; row++) {
        const Edge *edge = table_key(&sums->edges, row);
        const uint32_t component = cycles->component[edge->callee.index];
        if (component != cycles->component[edge->caller.index])
            ok &= costs_add_row(&entries, &component, table_values(&sums->edges, row) + CALL_COSTS);
    }
    for (uint32_t row = 0; ok && row < entries.count; row++) {
        const uint32_t member = *(const uint32_t *)table_key(&entries, row);
        judge_exactly(checker, RULE_COVERS_PARTS, (FunctionId){member},
                      cycles_ceiling(cycles, member), table_values(&entries, row), rows[member]);
    }
    free(rows);
    table_free(&entries);
}

static bool has_name(const Checker *checker, FunctionId id, const char *name)
{
    return strcmp(profile_function_name(checker->profile, id), name) == 0;
}

/* Whether the call was under way when the tool first saw it. */
static bool is_open(const Checker *checker, uint32_t edge_row)
{
    const Cost *values = table_values(&checker->sums.edges, edge_row);
    return values[CALL_COUNT] == 0 && values[CALL_COSTS] != 0;
}

/* Whether the tool saw the process start, and every call that one function made to another. */
static bool is_whole_run(const Checker *checker)
{
    const Summary *sums = &checker->sums;
    for (uint32_t row = 0; row < sums->edges.count; row++) {
        const Edge *edge = table_key(&sums->edges, row);
        if (is_open(checker, row) && !profile_is_stand_in(checker->profile, edge->caller))
            return false;
    }
    for (uint32_t i = 0; i < sums->function_count; i++)
        if (!checker->is_called[i] && sums->functions[i].self[0] > 0)
            return true;
    return false;
}

/* When the tool loses a stack, the running function goes on as if it were a coroutine's first, and
 * so does its caller once it has returned. A real coroutine does not return to its starter. */
static void check_callers(Checker *checker)
{
    const Table *edges = &checker->sums.edges;
    Cost *orphaned = memory_zeroed(checker->sums.function_count, sizeof *orphaned);
    for (uint32_t row = 0; row < edges->count; row++) {
        const Edge *edge = table_key(edges, row);
        if (is_open(checker, row) && has_name(checker, edge->caller, CGPROF_ORIGIN_COROUTINE))
            orphaned[edge->callee.index] = table_values(edges, row)[CALL_COSTS];
    }
    for (uint32_t row = 0; row < edges->count; row++) {
        const Edge *edge = table_key(edges, row);
        if (edge->caller.index != edge->callee.index && orphaned[edge->caller.index] > 0)
            judge(checker,
                  (Breach){RULE_KEEPS_CALLERS, edge->callee, 0, orphaned[edge->callee.index], 0},
                  notable_cost(checker, 0));
    }
    free(orphaned);
}

static bool is_in_no_object(const Checker *checker, FunctionId id)
{
    return same_string(profile_function(checker->profile, id)->object, UNKNOWN_NAME);
}

/* Generated code is in no object either, but libc does not call it as main. */
static void check_names(Checker *checker)
{
    const Summary *sums = &checker->sums;
    for (uint32_t row = 0; row < sums->edges.count; row++) {
        const Edge *edge = table_key(&sums->edges, row);
        if (is_in_no_object(checker, edge->callee) && !is_in_no_object(checker, edge->caller) &&
            has_name(checker, edge->caller, "(below main)"))
            judge(checker,
                  (Breach){RULE_PROGRAM_IS_NAMED, edge->callee, 0,
                           table_values(&sums->edges, row)[CALL_COSTS], 0},
                  notable_cost(checker, 0));
    }
}

static void check_own(Checker *checker, const Cycles *cycles)
{
    check_functions(checker);
    check_roots(checker, cycles);
    check_names(checker);
    if (is_whole_run(checker)) {
        check_sums(checker, cycles);
        check_callers(checker);
    }
}

/* By function: whether its calls lead to one of which the file has nothing but the name. Writers
 * that misplace a callee's file leave such names, and a cycle can be hidden behind them. */
static bool *find_loose_ends(const Summary *sums)
{
    bool *loose = memory_zeroed(sums->function_count, sizeof *loose);
    FunctionRows callers =
        function_rows(sums->function_count, &sums->edges, offsetof(Edge, callee));
    FunctionRows callees =
        function_rows(sums->function_count, &sums->edges, offsetof(Edge, caller));
    ARRAY(uint32_t) pending = {0};
    for (uint32_t i = 0; i < sums->function_count; i++) {
        loose[i] = callees.first[i] == callees.first[i + 1] && sums->functions[i].self[0] == 0;
        if (loose[i])
            ARRAY_PUSH(pending, i);
    }
    while (pending.count > 0) {
        const uint32_t callee = pending.items[--pending.count];
        for (uint32_t at = callers.first[callee]; at < callers.first[callee + 1]; at++) {
            const Edge *edge = table_key(&sums->edges, callers.rows[at]);
            if (!loose[edge->caller.index])
                ARRAY_PUSH(pending, edge->caller.index);
            loose[edge->caller.index] = true;
        }
    }
    free(pending.items);
    function_rows_free(&callers);
    function_rows_free(&callees);
    return loose;
}

/* Other writers count recursion again at each level, and some measure a call apart from its lines.
 * What they all keep to is that a call outside a cycle costs about the total at most. */
static void check_foreign(Checker *checker, const Cycles *cycles)
{
    const Summary *sums = &checker->sums;
    bool *loose = find_loose_ends(sums);
    for (uint32_t row = 0; row < sums->edges.count; row++) {
        const Edge *edge = table_key(&sums->edges, row);
        if (!loose[edge->callee.index] &&
            cycles->component[edge->caller.index] != cycles->component[edge->callee.index])
            judge(checker,
                  (Breach){RULE_WITHIN_TOTAL, edge->callee, 0,
                           table_values(&sums->edges, row)[CALL_COSTS], sums->totals[0]},
                  notable_cost(checker, 0) + checker->rows[edge->callee.index]);
    }
    free(loose);
}

static char *describe(const Checker *checker)
{
    const Breach *breach = &checker->worst;
    const char *name = profile_function_name(checker->profile, breach->function);
    const char *event = profile_event_name(checker->profile, breach->event);
    const NumberText cost = text_count(breach->cost), bound = text_count(breach->bound);
    switch (breach->rule) {
    case RULE_WITHIN_TOTAL:
        return memory_printf(CGPROF_WARNING_BREACH
                             "do not trust inclusive costs. %.*s has %s %s, of a total of %s.",
                             NAME_BYTES, name, cost.text, event, bound.text);
    case RULE_COVERS_PARTS:
        return memory_printf(CGPROF_WARNING_BREACH
                             "do not trust inclusive costs. %.*s spends at least %s %s, but the "
                             "calls to it have %s.",
                             NAME_BYTES, name, cost.text, event, bound.text);
    case RULE_KEEPS_CALLERS:
        return memory_printf(CGPROF_WARNING_BREACH
                             "do not trust inclusive costs or paths of calls. %.*s ran for %s %s "
                             "that its callers do not include.",
                             NAME_BYTES, name, cost.text, event);
    default:
        return memory_printf(CGPROF_WARNING_BREACH
                             "do not trust the split into functions. The program's own code was "
                             "not found in its file: main is %.*s, with %s %s.",
                             NAME_BYTES, name, cost.text, event);
    }
}

static bool warns_of_breach(const Profile *profile)
{
    uint32_t cursor = 0;
    for (const char *text; (text = profile_next_note(profile, NOTE_WARNING, &cursor)) != NULL;)
        if (text_starts_with(text, CGPROF_WARNING_BREACH))
            return true;
    return false;
}

void self_check(Profile *profile)
{
    if (profile->calls.count == 0 || warns_of_breach(profile))
        return;
    Checker checker = {.profile = profile,
                       .is_called = memory_zeroed(profile->functions.count, sizeof(bool)),
                       .rows = memory_zeroed(profile->functions.count, sizeof(uint32_t))};
    Summary *sums = &checker.sums;
    summary_init(sums, profile, &(Filter){0});
    Cycles cycles = {0};
    /* A sum that overflows is an error of the report that needs it. */
    if (add_self_costs(&checker) && add_calls(&checker) &&
        cycles_find(&cycles, sums->functions, sums->function_count, &sums->edges))
        (profile->foreign ? check_foreign : check_own)(&checker, &cycles);
    if (checker.worst_share > 0) {
        char *warning = describe(&checker);
        profile_add_note(profile, NOTE_WARNING, warning);
        free(warning);
    }
    cycles_free(&cycles);
    summary_free(sums);
    free(checker.is_called);
    free(checker.rows);
}
