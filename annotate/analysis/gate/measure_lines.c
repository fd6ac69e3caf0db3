/* The own lines of a run, summed over its profiles. */
#include "analysis/gate/measure.h"
#include "analysis/names/path_endings.h"
#include "analysis/names/spellings.h"
#include "analysis/own/own_lines.h"
#include "model/cycle_model.h"

#include <stdlib.h>

Cost *measure_own_line(Measurement *measurement, const char *file, uint32_t line,
                       const char *function)
{
    char *name = short_function_name(function);
    Cost *values = measured_lines_add(&measurement->lines, file, line, name);
    free(name);
    return values;
}

bool measure_lines_add(Measurement *measurement, const Summary *summary, const int *columns,
                       Error *error)
{
    const Profile *profile = summary->profile;
    const CycleColumns cycles = cycle_columns_find(profile);
    OwnLines own;
    const bool ok = own_lines_build(&own, summary, error);
    for (uint32_t row = 0; ok && row < own.lines.count; row++) {
        const OwnLine *line = table_key(&own.lines, row);
        const Cost *costs = table_values(&own.lines, row);
        if (!costs_any(costs, own.lines.width))
            continue;
        Cost *values = measure_own_line(measurement, profile_text(profile, line->file), line->line,
                                        profile_text(profile, own.facts.items[row].function));
        for (size_t event = 0; event < profile->event_count; event++)
            if (columns[event] != NO_QUANTITY)
                values[columns[event]] += costs[event];
        for (CycleEvent event = 0; cycles.has_details && event < CYCLE_EVENT_COUNT; event++)
            values[LINE_CYCLE_EVENTS + event] += costs[cycles.events[event]];
        values[LINE_IS_ESTIMATE] |= own.facts.items[row].estimated;
    }
    measurement->lines.has_unplaced |= costs_any(own.unplaced, profile->event_count);
    own_lines_free(&own);
    return ok;
}

void measure_lines_end(Measurement *measurement)
{
    const Interner endings = path_endings_make(&measurement->lines.files);
    interner_free(&measurement->lines.files);
    measurement->lines.files = endings;
}
