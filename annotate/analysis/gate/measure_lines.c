/* The own lines of a run, summed over its profiles. */
#include "analysis/gate/measure.h"
#include "analysis/names/spellings.h"
#include "analysis/own/own_lines.h"

#include <stdlib.h>
#include <string.h>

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
            values[columns[event]] += costs[event];
        values[LINE_IS_ESTIMATE] |= own.facts.items[row].estimated;
    }
    measurement->lines.has_unplaced |= costs_any(own.unplaced, profile->event_count);
    own_lines_free(&own);
    return ok;
}

/* The ending with one more part than `ending` has, or the whole path. */
static const char *longer_ending(const char *path, const char *ending)
{
    if (ending > path)
        ending--;
    while (ending > path && ending[-1] != '/')
        ending--;
    return ending;
}

/* Gives another part to each ending that is not unique. False if there is none. */
static bool lengthen_endings(char *const *paths, const char **endings, size_t count)
{
    Interner seen = {0};
    uint32_t *uses = memory_zeroed(count, sizeof *uses);
    for (size_t i = 0; i < count; i++)
        uses[interner_add_text(&seen, endings[i]).index]++;
    const bool has_namesakes = seen.strings.count < count;
    for (size_t i = 0; i < count; i++)
        if (uses[interner_add_text(&seen, endings[i]).index] > 1)
            endings[i] = longer_ending(paths[i], endings[i]);
    free(uses);
    interner_free(&seen);
    return has_namesakes;
}

void measure_lines_end(Measurement *measurement)
{
    Interner *files = &measurement->lines.files, shortened = {0};
    char *const *paths = files->strings.items;
    const char **endings = memory_zeroed(files->strings.count, sizeof *endings);
    for (size_t i = 0; i < files->strings.count; i++)
        endings[i] = longer_ending(paths[i], strchr(paths[i], '\0'));
    for (bool has_namesakes = true; has_namesakes;)
        has_namesakes = lengthen_endings(paths, endings, files->strings.count);
    for (size_t i = 0; i < files->strings.count; i++)
        interner_add_text(&shortened, endings[i]); /* they differ, so each keeps its id */
    free(endings);
    interner_free(files);
    *files = shortened;
}
