/* Adds up a profile's rows by address. */
#include "analysis/tables/addresses.h"

#include <stdlib.h>

typedef struct {
    const Table *rows;
    const uint32_t *places;
} Order;

static int compare_rows(const void *a, const void *b, void *context)
{
    const Order *order = context;
    const uint32_t left_row = *(const uint32_t *)a, right_row = *(const uint32_t *)b;
    const AddressKey *left = table_key(order->rows, left_row),
                     *right = table_key(order->rows, right_row);
    const int by_place = COMPARE(order->places[left->line.function.index],
                                 order->places[right->line.function.index]);
    if (by_place != 0)
        return by_place;
    return COMPARE(left->address, right->address);
}

static Cost *values_at(Table *rows, const Site *site, uint32_t callee_after)
{
    return table_add_values(
        rows, &(AddressKey){site->address, {site->function, site->file, site->line}, callee_after});
}

static bool add_rows(Table *rows, const Profile *profile, const bool *scopes,
                     const uint32_t *places)
{
    bool ok = true;
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        if (site->address != 0 && scopes[site->scope.index] && places[site->function.index] != 0)
            ok &= costs_add(values_at(rows, site, 0) + CALL_COSTS,
                            table_values(&profile->costs, row), profile->event_count);
    }
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        const Site *site = &call->site;
        if (site->address == 0 || !scopes[site->scope.index] || places[site->function.index] == 0)
            continue;
        values_at(rows, site, 0);
        /* A call to itself keeps only its count: other writers repeat its cost at each level. */
        ok &= costs_add(values_at(rows, site, call->callee.index + 1),
                        table_values(&profile->calls, row),
                        call->callee.index == site->function.index ? CALL_COSTS : rows->width);
    }
    return ok;
}

bool addresses_build(Addresses *addresses, const Summary *summary, const uint32_t *places,
                     Error *error)
{
    Table *rows = &addresses->rows;
    *rows = table_make(sizeof(AddressKey), CALL_COSTS + summary->profile->event_count);
    addresses->order = NULL;
    if (filter_reshapes(&summary->filter))
        return FAIL(error,
                    "instructions cannot be shown with filters that drop or merge functions");
    Selection selection;
    const bool ok =
        filter_select(&summary->filter, summary->profile, &selection, error) &&
        (summary->from_contexts || add_rows(rows, summary->profile, selection.scopes, places) ||
         FAIL(error, COST_OVERFLOW_TEXT));
    selection_free(&selection);
    addresses->order = table_sorted_rows(rows, compare_rows, &(Order){rows, places});
    return ok;
}

void addresses_free(Addresses *addresses)
{
    table_free(&addresses->rows);
    free(addresses->order);
}
