/* Adds up a profile's rows. */
#include "analysis/summary/summary.h"

#include "analysis/summary/inclusive.h"

#include <stdlib.h>
#include <string.h>

static bool add_to_regions(Summary *summary, const Selection *selection, uint32_t innermost,
                           FunctionId function, const Cost *costs)
{
    const Profile *profile = summary->profile;
    const size_t events = profile->event_count;
    const StringId own = profile_region(profile, innermost)->name;
    bool ok = costs_add(table_add_values(&summary->regions, &own) + events, costs, events);
    for (uint32_t at = selection->first_of_name[innermost]; at != 0;) {
        const Region *region = profile_region(profile, at);
        ok &= costs_add(table_add_values(&summary->regions, &region->name), costs, events);
        ok &= costs_add_row(&summary->region_functions, &(RegionFunction){region->name, function},
                            costs);
        at = selection->first_of_name[region->parent];
    }
    return ok;
}

bool summary_add_to_scope(Summary *summary, const Selection *selection, ScopeId scope_id,
                          FunctionId id, const Cost *costs)
{
    const Scope *scope = profile_scope(summary->profile, scope_id);
    bool ok = true;
    if (scope->thread != 0 || summary->from_contexts)
        ok &= costs_add_row(&summary->threads, &scope->thread, costs);
    if (scope->region != 0)
        ok &= add_to_regions(summary, selection, scope->region, id, costs);
    return ok;
}

static bool add_self_cost(Summary *summary, const Selection *selection, ScopeId scope_id,
                          FunctionId id, const Cost *costs)
{
    const size_t events = summary->profile->event_count;
    summary->functions[id.index].present = true;
    return costs_add(summary->functions[id.index].self, costs, events) &&
           costs_add(summary->totals, costs, events) &&
           summary_add_to_scope(summary, selection, scope_id, id, costs);
}

static bool add_self_costs(Summary *summary, const Selection *selection)
{
    const Profile *profile = summary->profile;
    bool ok = true;
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        if (!selection->scopes[site->scope.index])
            continue;
        const Cost *costs = table_values(&profile->costs, row);
        ok &= add_self_cost(summary, selection, site->scope, site->function, costs);
        if (profile->detail & DETAIL_LINES)
            ok &= costs_add_row(&summary->lines, &(Line){site->function, site->file, site->line},
                                costs);
    }
    for (uint32_t row = 0; row < profile->tree_costs.count; row++) {
        const ScopeId *scope = table_key(&profile->tree_costs, row);
        if (selection->scopes[scope->index])
            ok &= costs_add_row(&summary->threads, &profile_scope(profile, *scope)->thread,
                                table_values(&profile->tree_costs, row));
    }
    return ok;
}

/* Merges the chosen scopes' trees. */
static bool add_contexts(Summary *summary, const Selection *selection)
{
    const Table *contexts = &summary->profile->contexts;
    uint32_t *nodes = memory_zeroed(contexts->count + 1, sizeof *nodes); /* by context number */
    context_tree_reserve(&summary->tree, contexts->count + 1);
    bool ok = true;
    for (uint32_t row = 0; row < contexts->count; row++) {
        const Context *context = table_key(contexts, row);
        if (!selection->scopes[context->scope.index])
            continue;
        const Cost *costs = table_values(contexts, row);
        nodes[row + 1] =
            context_tree_child(&summary->tree, nodes[context->parent], context->function);
        ok &= context_tree_charge(&summary->tree, nodes[row + 1], costs);
        if (summary->from_contexts)
            ok &= add_self_cost(summary, selection, context->scope, context->function, costs);
    }
    free(nodes);
    return context_tree_finish(&summary->tree, summary->profile) && ok;
}

void summary_prefetch_edge(const Summary *summary, const Table *calls, uint32_t row)
{
    enum {
        ROWS_AHEAD = 8
    };
    if (row + ROWS_AHEAD >= calls->count)
        return;
    const Call *call = table_key(calls, row + ROWS_AHEAD);
    table_prefetch(&summary->edges, &(Edge){call->site.function, call->callee});
}

static bool add_calls(Summary *summary, const Selection *selection)
{
    const Profile *profile = summary->profile;
    bool ok = true;
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        const Site *site = &call->site;
        summary_prefetch_edge(summary, &profile->calls, row);
        if (!selection->scopes[site->scope.index])
            continue;
        const Cost *values = table_values(&profile->calls, row);
        FunctionSummary *callee = &summary->functions[call->callee.index];
        callee->present = summary->functions[site->function.index].present = true;
        ok &= costs_add(&callee->calls, &values[CALL_COUNT], 1);
        ok &= costs_add_row(&summary->edges, &(Edge){site->function, call->callee}, values);
        if (profile->detail & DETAIL_LINES) {
            const LineCall key = {{site->function, site->file, site->line}, call->callee};
            ok &= costs_add_row(&summary->line_calls, &key, values);
        }
    }
    return ok;
}

bool summary_build(Summary *summary, const Selection *selection)
{
    summary->from_contexts = selection->from_contexts;
    if (!add_contexts(summary, selection))
        return false;
    if (summary->from_contexts)
        return inclusive_from_contexts(summary);
    return add_self_costs(summary, selection) && add_calls(summary, selection) &&
           inclusive_compute(summary);
}

void summary_init(Summary *summary, const Profile *profile, const Filter *filter)
{
    const size_t events = profile->event_count;
    const uint32_t count = profile->functions.count;
    *summary = (Summary){
        .profile = profile,
        .filter = *filter,
        .function_count = count,
        .functions = memory_zeroed(count, sizeof(FunctionSummary)),
        .function_costs = memory_zeroed(count, 2 * events * sizeof(Cost)),
        .edges = table_make(sizeof(Edge), CALL_COSTS + events),
        .lines = table_make(sizeof(Line), events),
        .line_calls = table_make(sizeof(LineCall), CALL_COSTS + events),
        .regions = table_make(sizeof(StringId), 2 * events),
        .region_functions = table_make(sizeof(RegionFunction), events),
        .threads = table_make(sizeof(uint32_t), events),
        .tree = context_tree_make(events),
    };
    for (uint32_t i = 0; i < count; i++) {
        summary->functions[i].self = summary->function_costs + 2 * events * i;
        summary->functions[i].inclusive = summary->functions[i].self + events;
    }
}

void summary_free(Summary *summary)
{
    free(summary->functions);
    free(summary->function_costs);
    free(summary->kept_contexts);
    table_free(&summary->edges);
    table_free(&summary->lines);
    table_free(&summary->line_calls);
    table_free(&summary->regions);
    table_free(&summary->region_functions);
    table_free(&summary->threads);
    context_tree_free(&summary->tree);
}

bool summary_call_is_estimated(const Summary *summary, FunctionId caller, FunctionId callee)
{
    return caller.index != callee.index && summary->functions[caller.index].estimated &&
           summary->functions[callee.index].estimated;
}

int summary_compare_lines(const Summary *summary, const Line *a, const Line *b)
{
    if (same_string(a->file, b->file))
        return COMPARE(a->line, b->line);
    return strcmp(profile_text(summary->profile, a->file), profile_text(summary->profile, b->file));
}
