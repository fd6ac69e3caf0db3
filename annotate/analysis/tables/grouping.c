/* A row holds a group's self costs, then its inclusive ones.
 *
 * A file or object that its callees never re-enter costs its own lines plus its calls to others.
 * For the rest that sum counts work twice, so the context tree decides, where there is one. */
#include "analysis/tables/grouping.h"

#include "analysis/summary/call_graph.h"
#include "analysis/summary/cycles.h"
#include "analysis/summary/inclusive.h"
#include "analysis/summary/ranking.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct {
    const Summary *summary;
    Grouping *grouping;
    size_t events;
    uint32_t *group_of; /* by FunctionId; TABLE_NO_ROW for a function in none */
} Grouper;

unsigned grouping_detail(GroupKind kind)
{
    return kind == GROUP_PART ? DETAIL_PARTS : kind == GROUP_REGION ? 0 : DETAIL_CONTEXTS;
}

static bool add(Table *rows, uint32_t key, const Cost *self, const Cost *inclusive)
{
    const size_t events = rows->width / 2;
    Cost *values = table_add_values(rows, &key);
    return costs_add(values, self, events) && costs_add(values + events, inclusive, events);
}

static void name_groups(Grouping *grouping, const Profile *profile, GroupKind kind)
{
    grouping->count = grouping->rows.count;
    grouping->groups = memory_zeroed(grouping->count, sizeof(Group));
    for (uint32_t row = 0; row < grouping->count; row++) {
        const uint32_t key = *(const uint32_t *)table_key(&grouping->rows, row);
        Group *group = &grouping->groups[row];
        group->self = table_values(&grouping->rows, row);
        group->inclusive = group->self + profile->event_count;
        if (kind == GROUP_THREAD || kind == GROUP_PART) {
            group->number = key;
            group->name = kind == GROUP_THREAD ? profile_thread_name(profile, key) : "";
        } else {
            group->name = profile_text(profile, (StringId){key});
        }
    }
}

static Cost *inclusive_of(const Grouper *grouper, uint32_t group)
{
    return table_values(&grouper->grouping->rows, group) + grouper->events;
}

/* Adds the calls to other groups, and leaves them in `calls` as edges between groups. */
static bool add_calls(const Grouper *grouper, Table *calls)
{
    const Table *edges = &grouper->summary->edges;
    bool ok = true;
    for (uint32_t row = 0; row < edges->count; row++) {
        const Edge *edge = table_key(edges, row);
        const uint32_t from = grouper->group_of[edge->caller.index];
        const uint32_t to = grouper->group_of[edge->callee.index];
        const Cost *values = table_values(edges, row);
        if (from != to && from != TABLE_NO_ROW && to != TABLE_NO_ROW)
            ok &= costs_add_row(calls, &(Edge){{from}, {to}}, values) &&
                  costs_add(inclusive_of(grouper, from), values + CALL_COSTS, grouper->events);
    }
    return ok;
}

static bool cap_cycles(const Grouper *grouper, const Table *calls)
{
    const Grouping *grouping = grouper->grouping;
    FunctionSummary *nodes = memory_zeroed(grouping->count, sizeof *nodes);
    for (uint32_t i = 0; i < grouping->count; i++)
        nodes[i].self = table_values(&grouping->rows, i);
    Cycles cycles;
    const bool ok = cycles_find(&cycles, nodes, grouping->count, calls);
    for (uint32_t i = 0; i < grouping->count; i++) {
        Cost *inclusive = inclusive_of(grouper, i);
        grouping->groups[i].estimated =
            cycles.in_cycle[i] || grouper->summary->profile->lacks_calls;
        for (size_t event = 0; cycles.in_cycle[i] && event < grouper->events; event++)
            inclusive[event] = MIN(inclusive[event], cycles_ceiling(&cycles, i)[event]);
    }
    cycles_free(&cycles);
    free(nodes);
    return ok;
}

/* A group costs no more than its functions do together. The sum of its calls can, if it is
 * re-entered by a call that the file lacks or gives to a namesake, as in a dump. */
static bool cap_at_members(const Grouper *grouper)
{
    const Summary *summary = grouper->summary;
    const Grouping *grouping = grouper->grouping;
    Cost *sums = memory_zeroed(grouping->count, grouper->events * sizeof *sums);
    bool ok = true;
    for (uint32_t i = 0; i < summary->function_count; i++)
        if (grouper->group_of[i] != TABLE_NO_ROW)
            ok &= costs_add(sums + grouper->group_of[i] * grouper->events,
                            summary->functions[i].inclusive, grouper->events);
    for (uint32_t i = 0; i < grouping->count; i++)
        grouping->groups[i].estimated |=
            inclusive_cap(summary, grouping->groups[i].self, inclusive_of(grouper, i),
                          sums + i * grouper->events);
    free(sums);
    return ok;
}

/* Adds up the tree by group, with the inclusive cost of a group's outermost nodes only. */
static bool sum_tree(const Grouper *grouper, Table *sums)
{
    static const Cost nothing[MAX_EVENTS];
    const ContextTree *tree = &grouper->summary->tree;
    bool *outermost = context_tree_outermost(tree, grouper->group_of, grouper->grouping->count);
    bool ok = true;
    for (uint32_t at = 1; at < tree->count; at++) {
        const ContextNode *node = &tree->nodes[at];
        const uint32_t group = grouper->group_of[node->function.index];
        if (group != TABLE_NO_ROW)
            ok &= add(sums, group, node->self, outermost[at] ? node->inclusive : nothing);
    }
    free(outermost);
    return ok;
}

/* By group: whether a recursion passes through it and another. A tree that cuts cycles short takes
 * the inner group off the path. The caller frees the array. */
static bool *find_recursive_groups(const Grouper *grouper)
{
    const Table *edges = &grouper->summary->edges;
    bool *recursive = memory_zeroed(grouper->grouping->count, sizeof *recursive);
    uint32_t *cycle = call_graph_components(grouper->summary->function_count, edges);
    for (uint32_t row = 0; row < edges->count; row++) {
        const Edge *edge = table_key(edges, row);
        const uint32_t caller = edge->caller.index, callee = edge->callee.index;
        const uint32_t group = grouper->group_of[caller];
        if (cycle[caller] == cycle[callee] && group != grouper->group_of[callee] &&
            group != TABLE_NO_ROW)
            recursive[group] = true;
    }
    free(cycle);
    return recursive;
}

/* A group's own cost that the tree has under (small callees) is added, and leaves an estimate. */
static bool refine_from_tree(const Grouper *grouper)
{
    Table sums = table_make(sizeof(uint32_t), 2 * grouper->events);
    const bool ok = sum_tree(grouper, &sums);
    bool *recursive = find_recursive_groups(grouper);
    for (uint32_t i = 0; i < grouper->grouping->count; i++) {
        Group *group = &grouper->grouping->groups[i];
        if (!group->estimated)
            continue;
        const Cost *self = table_add_values(&sums, &i), *inclusive = self + grouper->events;
        group->estimated = (recursive[i] && profile_cuts_cycles(grouper->summary->profile)) ||
                           memcmp(self, group->self, grouper->events * sizeof *self) != 0;
        for (size_t event = 0; event < grouper->events; event++) {
            const long double sum =
                (long double)inclusive[event] - self[event] + group->self[event];
            inclusive_of(grouper, i)[event] =
                group->estimated
                    ? (Cost)MAX(MIN(sum, grouper->summary->totals[event]), group->self[event])
                    : inclusive[event];
        }
    }
    free(recursive);
    table_free(&sums);
    return ok;
}

static bool group_functions(Grouping *grouping, const Summary *summary, GroupKind kind)
{
    const Profile *profile = summary->profile;
    const Grouper grouper = {summary, grouping, profile->event_count,
                             memory_zeroed(summary->function_count, sizeof(uint32_t))};
    bool ok = true;
    for (uint32_t i = 0; i < summary->function_count; i++) {
        const Function *function = profile_function(profile, (FunctionId){i});
        const uint32_t key = kind == GROUP_FILE ? function->file.index : function->object.index;
        grouper.group_of[i] = TABLE_NO_ROW;
        if (summary->functions[i].present && !profile_is_stand_in(profile, (FunctionId){i})) {
            ok &= add(&grouping->rows, key, summary->functions[i].self, summary->functions[i].self);
            grouper.group_of[i] = table_find(&grouping->rows, &key);
        }
    }
    name_groups(grouping, profile, kind);
    Table calls = table_make(sizeof(Edge), summary->edges.width);
    ok = ok && add_calls(&grouper, &calls) && cap_cycles(&grouper, &calls) &&
         cap_at_members(&grouper);
    table_free(&calls);
    if (ok && !profile->lacks_contexts && summary->tree.count > 1)
        ok = refine_from_tree(&grouper);
    free(grouper.group_of);
    return ok;
}

static bool add_parts(Table *rows, const Summary *summary, Error *error)
{
    if (filter_narrows(&summary->filter))
        return FAIL(error, "--by=part cannot follow --focus or --ignore; --part=N can");
    const Profile *profile = summary->profile;
    const Table *costs = summary->from_contexts ? &profile->contexts : &profile->costs;
    Selection selection;
    bool ok = filter_select(&summary->filter, profile, &selection, error);
    for (uint32_t row = 0; ok && row < costs->count; row++) {
        const ScopeId scope = summary->from_contexts
                                  ? ((const Context *)table_key(costs, row))->scope
                                  : ((const Site *)table_key(costs, row))->scope;
        const Cost *values = table_values(costs, row);
        if (selection.scopes[scope.index])
            ok = add(rows, profile_scope(profile, scope)->part, values, values) ||
                 FAIL(error, COST_OVERFLOW_TEXT);
    }
    selection_free(&selection);
    return ok;
}

bool grouping_build(Grouping *grouping, const Summary *summary, GroupKind kind, Error *error)
{
    const size_t events = summary->profile->event_count;
    *grouping = (Grouping){.rows = table_make(sizeof(uint32_t), 2 * events)};
    if (kind == GROUP_FILE || kind == GROUP_OBJECT)
        return group_functions(grouping, summary, kind) || FAIL(error, COST_OVERFLOW_TEXT);
    if (kind == GROUP_PART && !add_parts(&grouping->rows, summary, error))
        return false;
    const Table *sums = kind == GROUP_REGION ? &summary->regions : &summary->threads;
    for (uint32_t row = 0; kind != GROUP_PART && row < sums->count; row++) {
        const Cost *inclusive = table_values(sums, row);
        add(&grouping->rows, *(const uint32_t *)table_key(sums, row),
            kind == GROUP_REGION ? inclusive + events : inclusive, inclusive);
    }
    name_groups(grouping, summary->profile, kind);
    return true;
}

void grouping_free(Grouping *grouping)
{
    free(grouping->groups);
    table_free(&grouping->rows);
}

typedef struct {
    const MetricList *keys;
    bool inclusive;
} Order;

static int compare_groups(const void *a, const void *b, void *context)
{
    const Order *order = context;
    const Group *left = a, *right = b;
    const int by_cost = order->inclusive
                            ? rank_compare(order->keys, left->inclusive, right->inclusive)
                            : rank_compare(order->keys, left->self, right->self);
    if (by_cost != 0)
        return by_cost;
    return left->number != right->number ? COMPARE(left->number, right->number)
                                         : strcmp(left->name, right->name);
}

void grouping_sort(Grouping *grouping, const MetricList *keys, bool inclusive)
{
    qsort_r(grouping->groups, grouping->count, sizeof(Group), compare_groups,
            &(Order){keys, inclusive});
}
