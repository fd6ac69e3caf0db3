/* Adds up cost rows by function and copy, and divides them in whole numbers. */
#include "analysis/filter/inline_shares.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    FunctionId function;
    Scope scope; /* without its copy */
} GroupKey;

typedef struct {
    uint32_t group, copy;
} ShareKey;

static GroupKey group_key(const Profile *profile, FunctionId function, ScopeId scope)
{
    GroupKey key = {function, *profile_scope(profile, scope)};
    key.scope.inlined = 0;
    return key;
}

static int compare_shares(const void *a, const void *b, void *context)
{
    const ShareKey *left = table_key(context, *(const uint32_t *)a);
    const ShareKey *right = table_key(context, *(const uint32_t *)b);
    return left->group != right->group ? COMPARE(left->group, right->group)
                                       : COMPARE(left->copy, right->copy);
}

/* Nothing can be divided in proportion to a negative cost, so that counts as none. */
static bool add_row(InlineShares *shares, const Profile *profile, uint32_t row)
{
    const Site *site = table_key(&profile->costs, row);
    const GroupKey key = group_key(profile, site->function, site->scope);
    const ShareKey share = {table_add(&shares->group_costs, &key),
                            profile_scope(profile, site->scope)->inlined};
    Cost costs[MAX_EVENTS] = {0};
    for (size_t event = 0; event < profile->event_count; event++)
        costs[event] = MAX(table_values(&profile->costs, row)[event], 0);
    table_add(&shares->share_costs, &(ShareKey){share.group, 0});
    return costs_add_row(&shares->share_costs, &share, costs) &&
           costs_add_row(&shares->group_costs, &key, costs);
}

bool inline_shares_build(InlineShares *shares, const Profile *profile)
{
    *shares = (InlineShares){.group_costs = table_make(sizeof(GroupKey), profile->event_count),
                             .share_costs = table_make(sizeof(ShareKey), profile->event_count)};
    for (uint32_t row = 0; row < profile->costs.count; row++)
        if (!add_row(shares, profile, row))
            return false;
    shares->order = table_sorted_rows(&shares->share_costs, compare_shares, &shares->share_costs);
    shares->group_count = shares->group_costs.count;
    shares->groups = memory_zeroed(shares->group_count, sizeof *shares->groups);
    for (uint32_t i = shares->share_costs.count; i-- > 0;) {
        const ShareKey *share = table_key(&shares->share_costs, shares->order[i]);
        shares->groups[share->group].first = i;
        shares->groups[share->group].count++;
    }
    return true;
}

void inline_shares_free(InlineShares *shares)
{
    table_free(&shares->group_costs);
    table_free(&shares->share_costs);
    free(shares->order);
    free(shares->groups);
}

uint32_t inline_shares_find(const InlineShares *shares, const Profile *profile,
                            const Context *context)
{
    GroupKey key = group_key(profile, context->function, context->scope);
    uint32_t group = table_find(&shares->group_costs, &key);
    if (group == TABLE_NO_ROW) { /* a tree always knows its thread, but rows need not */
        key.scope.thread = 0;
        group = table_find(&shares->group_costs, &key);
    }
    return group != TABLE_NO_ROW && shares->groups[group].count > 1 ? group : TABLE_NO_ROW;
}

const Cost *inline_shares_left(const InlineShares *shares, uint32_t group)
{
    return table_values(&shares->group_costs, group);
}

bool inline_shares_are_several(const InlineShares *shares, uint32_t group)
{
    const Table *costs = &shares->share_costs;
    const uint32_t *rows = shares->order + shares->groups[group].first;
    uint32_t with_cost = 0;
    for (uint32_t i = 0; i < shares->groups[group].count; i++)
        with_cost += costs_any(table_values(costs, rows[i]), costs->width);
    return with_cost > 1;
}

void inline_shares_start(InlineShares *shares, uint32_t group, Cost *costs, ShareWalk *walk)
{
    Cost *left = table_values(&shares->group_costs, group);
    walk->next = shares->groups[group].first;
    for (size_t event = 0; event < shares->group_costs.width; event++) {
        walk->available[event] = left[event];
        walk->wanted[event] = MIN(MAX(costs[event], 0), left[event]);
        costs[event] -= walk->wanted[event];
        left[event] -= walk->wanted[event];
    }
}

uint32_t inline_shares_take(InlineShares *shares, ShareWalk *walk, Cost *taken)
{
    const uint32_t row = shares->order[walk->next++];
    Cost *left = table_values(&shares->share_costs, row);
    for (size_t event = 0; event < shares->share_costs.width; event++) {
        const Cost wanted = walk->wanted[event], available = walk->available[event];
        assert(wanted <= available && left[event] <= available);
        taken[event] =
            wanted == 0 ? 0 : (Cost)(((WideCost)wanted * left[event] + available / 2) / available);
        walk->wanted[event] -= taken[event];
        walk->available[event] -= left[event];
        left[event] -= taken[event];
    }
    return ((const ShareKey *)table_key(&shares->share_costs, row))->copy;
}
