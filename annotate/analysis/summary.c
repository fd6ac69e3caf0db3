/* Adds up a profile's rows. */
#include "analysis/summary.h"

#include "analysis/inclusive.h"

#include <stdlib.h>
#include <string.h>

unsigned filter_detail(const Filter *filter)
{
    return filter->part != 0 ? DETAIL_PARTS : 0;
}

static bool filter_takes(const Filter *filter, const Profile *profile, const Site *site)
{
    return filter->part == 0 || profile_scope(profile, site->scope)->part == filter->part;
}

static bool add_row(Table *table, const void *key, const Cost *values)
{
    return costs_add(table_values(table, table_add(table, key)), values, table->width);
}

static bool add_self_costs(Summary *summary, const Filter *filter)
{
    const Profile *profile = summary->profile;
    bool ok = true;
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        if (!filter_takes(filter, profile, site))
            continue;
        const Cost *costs = table_values(&profile->costs, row);
        FunctionSummary *function = &summary->functions[site->function.index];
        function->present = true;
        ok &= costs_add(function->self, costs, profile->event_count);
        ok &= costs_add(summary->totals, costs, profile->event_count);
        if (profile->detail & DETAIL_LINES)
            ok &= add_row(&summary->lines, &(Line){site->function, site->file, site->line}, costs);
    }
    return ok;
}

static bool add_calls(Summary *summary, const Filter *filter)
{
    const Profile *profile = summary->profile;
    bool ok = true;
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        const Site *site = &call->site;
        if (!filter_takes(filter, profile, site))
            continue;
        const Cost *values = table_values(&profile->calls, row);
        FunctionSummary *callee = &summary->functions[call->callee.index];
        callee->present = summary->functions[site->function.index].present = true;
        ok &= costs_add(&callee->calls, &values[CALL_COUNT], 1);
        ok &= add_row(&summary->edges, &(Edge){site->function, call->callee}, values);
        if (profile->detail & DETAIL_LINES) {
            const LineCall key = {{site->function, site->file, site->line}, call->callee};
            ok &= add_row(&summary->line_calls, &key, values);
        }
    }
    return ok;
}

bool summary_build(Summary *summary, const Profile *profile, const Filter *filter, Error *error)
{
    const size_t events = profile->event_count;
    const uint32_t count = profile->functions.count;
    *summary = (Summary){
        .profile = profile,
        .function_count = count,
        .functions = memory_zeroed(count, sizeof(FunctionSummary)),
        .function_costs = memory_zeroed(count, 2 * events * sizeof(Cost)),
        .edges = table_make(sizeof(Edge), CALL_COSTS + events),
        .lines = table_make(sizeof(Line), events),
        .line_calls = table_make(sizeof(LineCall), CALL_COSTS + events),
    };
    for (uint32_t i = 0; i < count; i++) {
        summary->functions[i].self = summary->function_costs + 2 * events * i;
        summary->functions[i].inclusive = summary->functions[i].self + events;
    }
    if (filter->part > profile->part_count)
        return FAIL(error, "there is no part %u: the last is part %u", filter->part,
                    profile->part_count);
    if (!add_self_costs(summary, filter) || !add_calls(summary, filter) ||
        !inclusive_compute(summary))
        return FAIL(error, COST_OVERFLOW_TEXT);
    return true;
}

void summary_free(Summary *summary)
{
    free(summary->functions);
    free(summary->function_costs);
    table_free(&summary->edges);
    table_free(&summary->lines);
    table_free(&summary->line_calls);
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
