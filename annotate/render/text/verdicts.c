/* Writes bottleneck_judge's words under the rows that they are about. */
#include "render/text/verdicts.h"

#include "analysis/summary/bottleneck.h"
#include "render/text/layout.h"

#include <stdlib.h>

enum {
    MOST_VERDICTS = 10
};

static bool deserves_verdict(const TextReport *report, const Cost *costs)
{
    const CycleColumns cycles = cycle_columns_find(report->summary->profile);
    const size_t event = cycles.events[CYCLE_CYCLES];
    return cycles.has_details && costs[event] > 0 &&
           (WideCost)100 * costs[event] >=
               (WideCost)NOTABLE_PERCENT * report->summary->totals[event];
}

void render_verdict(FILE *out, const TextReport *report, const CostColumns *columns,
                    const Cost *costs)
{
    if (!deserves_verdict(report, costs))
        return;
    const CycleColumns cycles = cycle_columns_find(report->summary->profile);
    if (terminal_is_narrow(out))
        fputs("   ", out);
    else
        cost_columns_write(out, columns, NULL, false);
    terminal_ink(out, INK_WARM);
    fprintf(out, "   ^ %s", bottleneck_judge(&cycles, costs).text);
    terminal_ink(out, INK_PLAIN);
    fputc('\n', out);
}

void render_function_verdicts(FILE *out, const TextReport *report)
{
    const Summary *summary = report->summary;
    if (!cycle_columns_find(summary->profile).has_details)
        return;
    MetricList cycles = {{metric_lead(summary->profile)}, 1};
    const Ranking ranking = rank_functions(summary, &cycles, false);
    CostColumns columns;
    layout_columns(&columns, report, &cycles);
    cost_columns_fit(&columns, summary->totals);
    for (size_t rank = 0; rank < ranking.count && rank < MOST_VERDICTS; rank++) {
        const FunctionId id = ranking.functions[rank];
        const Cost *self = summary->functions[id.index].self;
        if (!deserves_verdict(report, self))
            break;
        if (rank == 0) {
            terminal_heading(out, "What holds functions back, by self ", cycles.items[0].name);
            cost_columns_write_titles(out, &columns);
            fputs(" Function\n", out);
        }
        cost_columns_write(out, &columns, self, false);
        fputc(' ', out);
        render_function_name(out, summary->profile, profile_function(summary->profile, id));
        fputc('\n', out);
        render_verdict(out, report, &columns, self);
    }
    free(ranking.functions);
}
