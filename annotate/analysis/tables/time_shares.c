/* Adds up two profiles by short name. */
#include "analysis/tables/time_shares.h"

#include "analysis/names/spellings.h"
#include "model/cycle_model.h"

#include <stdlib.h>
#include <sys/param.h>

static void add_functions(TimeShares *shares, const Summary *summary, size_t kind)
{
    const Profile *profile = summary->profile;
    const size_t lead = profile_lead_event(profile);
    shares->totals[kind] = summary->totals[lead];
    for (uint32_t i = 0; i < summary->function_count; i++) {
        if (summary->functions[i].self[lead] == 0)
            continue;
        const char *name = profile_function_name(profile, (FunctionId){i});
        const StringId id = interner_take(&shares->names, short_function_name(name));
        costs_add(table_add_values(&shares->rows, &id) + kind, summary->functions[i].self + lead,
                  1);
    }
}

double time_share(const TimeShares *shares, uint32_t row, size_t kind)
{
    const Cost total = shares->totals[kind];
    return total != 0 ? (double)table_values(&shares->rows, row)[kind] / (double)total : 0;
}

static double larger_share(const TimeShares *shares, uint32_t row)
{
    return MAX(time_share(shares, row, SHARE_COUNTED), time_share(shares, row, SHARE_SAMPLED));
}

static int compare_rows(const void *a, const void *b, void *context)
{
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return COMPARE(larger_share(context, right), larger_share(context, left));
}

TimeShares time_shares_make(const Summary *counted, const Summary *sampled)
{
    TimeShares shares = {.rows = table_make(sizeof(StringId), SHARE_KINDS)};
    add_functions(&shares, counted, SHARE_COUNTED);
    add_functions(&shares, sampled, SHARE_SAMPLED);
    shares.order = table_sorted_rows(&shares.rows, compare_rows, &shares);
    return shares;
}

void time_shares_free(TimeShares *shares)
{
    interner_free(&shares->names);
    table_free(&shares->rows);
    free(shares->order);
}

Cost time_shares_sampled_in_both(const TimeShares *shares)
{
    Cost sum = 0;
    for (uint32_t row = 0; row < shares->rows.count; row++)
        if (table_values(&shares->rows, row)[SHARE_COUNTED] != 0)
            costs_add(&sum, table_values(&shares->rows, row) + SHARE_SAMPLED, 1);
    return sum;
}

uint32_t time_shares_significant(const TimeShares *shares, double threshold)
{
    double listed[SHARE_KINDS] = {0};
    uint32_t count = 0;
    for (; count < shares->rows.count; count++) {
        if (threshold < 100 && MIN(listed[SHARE_COUNTED], listed[SHARE_SAMPLED]) >= threshold)
            break;
        for (size_t kind = 0; kind < SHARE_KINDS; kind++)
            listed[kind] += 100 * time_share(shares, shares->order[count], kind);
    }
    return count;
}
