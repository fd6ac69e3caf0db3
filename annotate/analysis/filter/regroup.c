/* --hide, --fold and --short-names: moves costs between rows, and keeps the totals.
 *
 * Each function is either hidden or shown in the row that its Frame names. Rows, edges and lines
 * are exact in the summary, so they are added up as they are. The tree, which can lack some cost,
 * is asked only two things: who called hidden code, and what a row of several functions costs when
 * it is in a cycle. */
#include "analysis/filter/reshape.h"
#include "analysis/summary/cycles.h"
#include "analysis/summary/inclusive.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t members;    /* the functions that are shown as this row */
    bool inexact_member; /* the tree lacks some of a member's cost */
    bool bypassed;       /* it reaches visible code through hidden code */
} Group;

typedef struct {
    Summary *to;
    const Summary *from;
    const Frame *frames;
    size_t events;
    Cost *in_tree;     /* reshape_tree_costs of `from` */
    Group *groups;     /* by FunctionId */
    bool *first_calls; /* by node of `from`: its function is not above it */
    bool ok;
} Regrouping;

static void add(Regrouping *r, Cost *sums, const Cost *costs)
{
    r->ok &= costs_add(sums, costs, r->events);
}

static void add_row(Regrouping *r, Table *table, const void *key, const Cost *values)
{
    r->ok &= costs_add_row(table, key, values);
}

static FunctionSummary *show(Regrouping *r, FunctionId row)
{
    r->to->functions[row.index].present = true;
    return &r->to->functions[row.index];
}

static void charge_special(Regrouping *r, const char *name, const Cost *costs)
{
    FunctionSummary *row = show(r, frames_special(r->to->profile, name));
    add(r, row->self, costs);
    add(r, row->inclusive, costs);
}

/* The part of a hidden function's cost that the tree pruned has no known caller, so it goes to
 * (small callees). */
static void charge_unplaced(Regrouping *r, uint32_t function)
{
    Cost rest[MAX_EVENTS] = {0};
    for (size_t event = 0; event < r->events; event++)
        r->ok &=
            !__builtin_sub_overflow(r->from->functions[function].self[event],
                                    r->in_tree[2 * r->events * function + event], &rest[event]);
    if (costs_any(rest, r->events))
        charge_special(r, SMALL_CALLEES_NAME, rest);
    r->ok &= costs_add(&r->to->unplaced, rest, 1);
}

static void move_functions(Regrouping *r)
{
    for (uint32_t i = 0; i < r->from->function_count; i++) {
        const FunctionSummary *function = &r->from->functions[i];
        if (!function->present)
            continue;
        if (r->frames[i].hidden) {
            charge_unplaced(r, i);
            continue;
        }
        FunctionSummary *row = show(r, r->frames[i].row);
        Group *group = &r->groups[r->frames[i].row.index];
        add(r, row->self, function->self);
        if (group->members++ == 0)
            add(r, row->inclusive, function->inclusive);
        r->ok &= costs_add(&row->calls, &function->calls, 1);
        row->estimated |= function->estimated;
        group->inexact_member |= function->inclusive[0] != r->in_tree[(2 * i + 1) * r->events];
    }
}

/* `callers` holds the row of the nearest visible function above each node, or TABLE_NO_ROW. */
static void move_node(Regrouping *r, uint32_t at, uint32_t *copies, FunctionId *callers)
{
    const ContextNode *node = &r->from->tree.nodes[at];
    const Frame *frame = &r->frames[node->function.index];
    const FunctionId caller = callers[node->parent];
    const bool outermost = caller.index == TABLE_NO_ROW;
    callers[at] = frame->hidden ? caller : frame->row;
    copies[at] = copies[node->parent];
    if (callers[at].index != caller.index)
        copies[at] = context_tree_child(&r->to->tree, copies[at], frame->row);

    uint32_t charged = copies[at];
    if (frame->hidden && outermost) {
        charge_special(r, HIDDEN_NAME, node->self);
        charged = context_tree_child(&r->to->tree, CONTEXT_ROOT,
                                     frames_special(r->to->profile, HIDDEN_NAME));
    } else if (frame->hidden) {
        add(r, show(r, caller)->self, node->self);
        show(r, caller)->estimated |= r->to->profile->lacks_contexts;
    } else if (!outermost && r->frames[r->from->tree.nodes[node->parent].function.index].hidden) {
        r->groups[caller.index].bypassed = true;
        if (caller.index != frame->row.index && r->from->functions[node->function.index].present) {
            Cost *call = table_add_values(&r->to->edges, &(Edge){caller, frame->row});
            if (r->first_calls[at]) /* a recursive call has no cost */
                add(r, call + CALL_COSTS, node->inclusive);
        }
    }
    r->ok &= context_tree_charge(&r->to->tree, charged, node->self);
}

static void move_tree(Regrouping *r)
{
    const uint32_t count = r->from->tree.count;
    uint32_t *copies = memory_zeroed(count, sizeof *copies);
    FunctionId *callers = memory_zeroed(count, sizeof *callers);
    callers[CONTEXT_ROOT].index = TABLE_NO_ROW;
    for (uint32_t at = 1; at < count; at++)
        move_node(r, at, copies, callers);
    r->ok &= context_tree_finish(&r->to->tree, r->to->profile);
    free(callers);
    free(copies);
}

static bool is_internal(const Regrouping *r, Edge edge)
{
    return edge.caller.index != edge.callee.index &&
           r->frames[edge.caller.index].row.index == r->frames[edge.callee.index].row.index;
}

static void move_edges(Regrouping *r)
{
    for (uint32_t row = 0; row < r->from->edges.count; row++) {
        const Edge *edge = table_key(&r->from->edges, row);
        const Frame *caller = &r->frames[edge->caller.index];
        const Frame *callee = &r->frames[edge->callee.index];
        const Cost *values = table_values(&r->from->edges, row);
        if (caller->hidden || callee->hidden)
            continue;
        Cost *calls = &r->to->functions[callee->row.index].calls;
        if (!is_internal(r, *edge))
            add_row(r, &r->to->edges, &(Edge){caller->row, callee->row}, values);
        else if (*calls >= values[CALL_COUNT]) /* after --focus it can be unknown, and so 0 */
            *calls -= values[CALL_COUNT];
    }
}

static void move_lines(Regrouping *r)
{
    for (uint32_t row = 0; row < r->from->lines.count; row++) {
        Line line = *(const Line *)table_key(&r->from->lines, row);
        const Frame *frame = &r->frames[line.function.index];
        line.function = frame->row;
        if (!frame->hidden)
            add_row(r, &r->to->lines, &line, table_values(&r->from->lines, row));
    }
    for (uint32_t row = 0; row < r->from->line_calls.count; row++) {
        const LineCall *call = table_key(&r->from->line_calls, row);
        const Frame *caller = &r->frames[call->line.function.index];
        const Frame *callee = &r->frames[call->callee.index];
        const Line line = {caller->row, call->line.file, call->line.line};
        const Cost *values = table_values(&r->from->line_calls, row);
        if (caller->hidden)
            continue;
        if (callee->hidden && !r->groups[caller->row.index].bypassed)
            add_row(r, &r->to->lines, &line, values + CALL_COSTS);
        else if (!callee->hidden && !is_internal(r, (Edge){call->line.function, call->callee}))
            add_row(r, &r->to->line_calls, &(LineCall){line, callee->row}, values);
    }
}

static void move_scopes(Regrouping *r)
{
    const Summary *from = r->from;
    for (uint32_t row = 0; row < from->threads.count; row++)
        add_row(r, &r->to->threads, table_key(&from->threads, row),
                table_values(&from->threads, row));
    for (uint32_t row = 0; row < from->regions.count; row++)
        add_row(r, &r->to->regions, table_key(&from->regions, row),
                table_values(&from->regions, row));
    for (uint32_t row = 0; row < from->region_functions.count; row++) {
        RegionFunction key = *(const RegionFunction *)table_key(&from->region_functions, row);
        const Frame *frame = &r->frames[key.function.index];
        key.function = frame->hidden ? frames_special(from->profile, HIDDEN_NAME) : frame->row;
        add_row(r, &r->to->region_functions, &key, table_values(&from->region_functions, row));
    }
}

static void take_from_tree(Regrouping *r, uint32_t index, const Cost *inclusive)
{
    FunctionSummary *row = &r->to->functions[index];
    for (size_t event = 0; event < r->events; event++)
        row->inclusive[event] =
            inclusive[event] > row->self[event] ? inclusive[event] : row->self[event];
    row->estimated |= r->to->profile->lacks_contexts || r->groups[index].inexact_member;
}

/* Outside a cycle, a merged row costs what it does itself and what its calls do. */
static void sum_merged_rows(Regrouping *r)
{
    Summary *to = r->to;
    Cost *in_tree = reshape_tree_costs(to);
    Cycles cycles;
    r->ok &= cycles_find(&cycles, to->functions, to->function_count, &to->edges);
    for (uint32_t i = 0; i < to->function_count; i++) {
        if (r->groups[i].members < 2)
            continue;
        if (cycles.in_cycle[i])
            take_from_tree(r, i, in_tree + (2 * i + 1) * r->events);
        else
            memcpy(to->functions[i].inclusive, cycles_ceiling(&cycles, i),
                   r->events * sizeof(Cost));
    }
    cycles_free(&cycles);
    free(in_tree);
}

bool reshape_regroup(Summary *to, const Summary *from, const Frame *frames,
                     const Selection *selection)
{
    (void)selection;
    Regrouping r = {.to = to,
                    .from = from,
                    .frames = frames,
                    .events = from->profile->event_count,
                    .in_tree = reshape_tree_costs(from),
                    .groups = memory_zeroed(from->function_count, sizeof(Group)),
                    .first_calls = context_tree_outermost(&from->tree, NULL, from->function_count),
                    .ok = true};
    add(&r, to->totals, from->totals);
    move_functions(&r);
    move_tree(&r);
    move_edges(&r);
    move_lines(&r);
    move_scopes(&r);
    sum_merged_rows(&r);
    inclusive_cap_at_totals(to);
    free(r.first_calls);
    free(r.groups);
    free(r.in_tree);
    return r.ok;
}
