#include "output/self_check.h"

#include "base/memory.h"
#include "cgprof_format.h"
#include "output/rows.h"
#include "runtime/state/tracking.h"

/* A breach counts from this fraction of its event's total. */
enum {
    ARITHMETIC_PARTS = 1000,
    HOT_PARTS = 100,
    SMALLEST_BREACH = 20 /* where that fraction is less */
};

#define INCLUSIVE CGPROF_WARNING_BREACH "do not trust inclusive costs"

typedef struct {
    UInt thread;
    const ULong *totals;
    const Bool *has_self_cost; /* by function id */
    ULong *inclusive;          /* by function id, then event */
    HChar *calls_breach;       /* the first that is found; can be NULL */
    ULong lost, unread; /* instructions: under lost frames, and in files whose symbols are unread */
    const Function *lost_function;
    const Object *unread_object;
} Check;

#define FOR_EACH_EDGE(edge, function)                                                              \
    for (const Site *site = (function)->sites; site != NULL; site = site->next)                    \
        for (const Edge *(edge) = site->edges; (edge) != NULL; (edge) = (edge)->next)

static ULong *inclusive_of(const Check *check, const Function *function)
{
    return &check->inclusive[(SizeT)function->id * events.end];
}

static void add_edge_cost(const Check *check, const Edge *edge, ULong *cost)
{
    FOR_EACH_BANK (bank, check->thread)
        rows_add_edge_cost(edge, bank_counts(bank), cost);
}

/* `format` takes the name, the cost, the event and the bound. */
static void require_within(Check *check, const Function *function, const ULong *cost,
                           const ULong *bound, const HChar *format)
{
    for (UInt column = 0; check->calls_breach == NULL && column < events.column_count; column++) {
        const Event event = events.columns[column];
        if (cost[event] > bound[event] &&
            cost[event] - bound[event] >
                VG_MAX(check->totals[event] / ARITHMETIC_PARTS, SMALLEST_BREACH))
            check->calls_breach = memory_format(format, function->name->text, cost[event],
                                                event_name(event), bound[event]);
    }
}

static void check_function(Check *check, const Function *function)
{
    static const HChar spends[] =
        INCLUSIVE ". %s spends at least %'llu %s, but the calls to it have %'llu.";
    const ULong *inclusive = inclusive_of(check, function);
    ULong self[EVENT_LIMIT] = {0};
    if (check->has_self_cost[function->id]) {
        FOR_EACH_BANK (bank, check->thread)
            rows_add_self_cost(function, bank_counts(bank), self);
    }
    if (function->object->has_unread_symbols && self[EVENT_IR] > 0) {
        check->unread += self[EVENT_IR];
        check->unread_object = function->object;
    }
    if (function->is_skipped || function->blocks == NULL) /* not in the file, or a stand-in */
        return;
    require_within(check, function, inclusive, check->totals,
                   INCLUSIVE ". %s has %'llu %s, of a total of %'llu.");
    require_within(check, function, self, inclusive, spends);
    /* Not their sum: in a recursion, one call of a function runs inside another of its calls. */
    FOR_EACH_EDGE (edge, function) {
        ULong cost[EVENT_LIMIT] = {0};
        add_edge_cost(check, edge, cost);
        require_within(check, function, cost, inclusive, spends);
    }
}

static void add_calls(Check *check, const Function *caller)
{
    FOR_EACH_EDGE (edge, caller) {
        ULong *inclusive = inclusive_of(check, edge->callee);
        const ULong before = inclusive[EVENT_IR];
        add_edge_cost(check, edge, inclusive);
        if (edge->has_lost_callers && inclusive[EVENT_IR] > before) {
            check->lost += inclusive[EVENT_IR] - before;
            check->lost_function = edge->callee;
        }
    }
}

static Bool is_hot(const Check *check, ULong instructions)
{
    return instructions > check->totals[EVENT_IR] / HOT_PARTS;
}

static void report_and_free(HChar *warning, void (*report)(const HChar *warning))
{
    if (warning != NULL)
        report(warning);
    VG_(free)(warning);
}

void self_check(UInt thread, const ULong *totals, const Bool *has_self_cost,
                void (*report)(const HChar *warning))
{
    Check check = {.thread = thread,
                   .totals = totals,
                   .has_self_cost = has_self_cost,
                   .inclusive = memory_new((SizeT)functions_end() * events.end * sizeof(ULong))};
    for (UInt id = 1; id < functions_end(); id++)
        add_calls(&check, function_get(id));
    for (UInt id = 1; id < functions_end(); id++)
        check_function(&check, function_get(id));
    VG_(free)(check.inclusive);

    report_and_free(check.calls_breach, report);
    if (is_hot(&check, check.lost) && !tracking_has_gaps())
        report_and_free(memory_format(INCLUSIVE " or paths of calls. %'llu instructions ran on a "
                                                "stack that cgprof had lost, as in %s.",
                                      check.lost, check.lost_function->name->text),
                        report);
    if (is_hot(&check, check.unread))
        report_and_free(
            memory_format(CGPROF_WARNING_BREACH
                          "do not trust the split into functions and lines. %'llu instructions ran "
                          "in files whose symbols Valgrind could not read, such as %s.",
                          check.unread, check.unread_object->path->text),
            report);
}
