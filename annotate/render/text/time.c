/* Each function's share of the sampled time beside its share of the count. */
#include "render/text/time.h"

#include "analysis/summary/metric.h"
#include "analysis/tables/time_shares.h"
#include "base/text.h"

static void write_row(FILE *out, const TimeShares *shares, uint32_t row)
{
    const Cost *costs = table_values(&shares->rows, row);
    for (size_t kind = 0; kind < SHARE_KINDS; kind++)
        fprintf(out, " %7s",
                costs[kind] != 0 ? text_percent(costs[kind], shares->totals[kind]).text : ".");
    const double counted = time_share(shares, row, SHARE_COUNTED);
    const double sampled = time_share(shares, row, SHARE_SAMPLED);
    if (counted > 0 && sampled > 0)
        fprintf(out, " %8.2f", sampled / counted);
    else
        fprintf(out, " %8s", ".");
    text_write_line(
        out, "  ", interner_text(&shares->names, *(const StringId *)table_key(&shares->rows, row)));
}

void render_time(FILE *out, const Summary *counted, const Summary *sampled, double threshold)
{
    TimeShares shares = time_shares_make(counted, sampled);
    text_write_line(out, "\n-- Shares of sampled time and of self ",
                    metric_lead(counted->profile).name);
    fprintf(out, " %7s %7s %8s  Function\n", "Count", "Time", "Ratio");
    for (uint32_t i = 0, count = time_shares_significant(&shares, threshold); i < count; i++)
        write_row(out, &shares, shares.order[i]);
    if (shares.totals[SHARE_SAMPLED] != 0)
        fprintf(
            out, "%s of the time is in functions that both profiles name.\n",
            text_percent(time_shares_sampled_in_both(&shares), shares.totals[SHARE_SAMPLED]).text);
    time_shares_free(&shares);
}
