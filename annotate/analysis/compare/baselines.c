/* Each baseline sums its smallest functions and lines. A row that the other side may have summed
 * is not listed, or it would pass for new or removed. */
#include "analysis/compare/baselines.h"

#include "cgprof_format.h"
#include "model/formula.h"

#include <stdlib.h>

#define ROUGH_TEXT "the misses of functions and lines are rough. Those of the totals are exact."

static bool add_header(Profile *profile, const Measurement *measurement, Error *error)
{
    for (size_t i = 0; i < measurement->facts.count; i++)
        profile_add_note(profile, NOTE_DESCRIPTION, measurement->facts.items[i].text);
    profile->implies_x86_64 =
        strcmp(measurement_architecture(measurement), CGPROF_ARCHITECTURE_X86_64) == 0;
    if (measurement->has_rough_misses)
        profile_add_note(profile, NOTE_WARNING, ROUGH_TEXT);
    bool ok = true;
    for (size_t i = 0; ok && i < measurement->quantities.strings.count; i++) {
        const char *name = measurement->quantities.strings.items[i];
        if (formula_name(profile, name) != NULL)
            break; /* derived columns come last, and a diff derives them anew */
        ok = profile_add_event(profile, profile_add_text(profile, name), &(size_t){0}, error);
    }
    return ok;
}

static FunctionId add_function(Profile *profile, const Measurement *own, const Measurement *other,
                               uint32_t row)
{
    const char *name = own->names.strings.items[row];
    if (table_values(&own->functions, row)[INCLUSIVE_COSTS] < other->summed_below &&
        measurement_find_function(other, name) == NULL)
        name = OTHER_FUNCTIONS;
    return profile_add_function(profile, (Function){.name = profile_add_text(profile, name)});
}

static bool add_functions(Summary *summary, Profile *profile, const Measurement *own,
                          const Measurement *other)
{
    for (uint32_t row = 0; row < own->functions.count; row++)
        add_function(profile, own, other, row);
    /* Files are paired as those of functions. */
    for (size_t i = 0; i < own->lines.files.strings.count; i++)
        profile_add_function(profile, (Function){.file = profile_add_text(
                                                     profile, own->lines.files.strings.items[i])});
    summary_init(summary, profile, &(Filter){0});
    bool ok = costs_add(summary->totals, own->totals, profile->event_count);
    for (uint32_t row = 0; row < own->functions.count; row++) {
        const FunctionId id = add_function(profile, own, other, row);
        const bool is_sum = strcmp(profile_function_name(profile, id), OTHER_FUNCTIONS) == 0;
        const Cost *costs = table_values(&own->functions, row);
        FunctionSummary *function = &summary->functions[id.index];
        function->present = true;
        ok &= costs_add(function->self, costs, profile->event_count);
        ok &=
            is_sum || costs_add(function->inclusive, costs + INCLUSIVE_COSTS, profile->event_count);
    }
    return ok;
}

static bool is_listed_by_both(const Measurement *own, const Measurement *other, const Cost *costs)
{
    for (size_t i = 0; i < own->quantities.strings.count; i++) {
        const int column = measurement_find_quantity(other, own->quantities.strings.items[i]);
        if (column >= 0 && costs[i] > own->lines.largest_other[i] &&
            costs[i] > other->lines.largest_other[column])
            return true;
    }
    return false;
}

static OwnLines make_own_lines(Profile *profile, const Measurement *own, const Measurement *other)
{
    OwnLines lines = {.known = measured_lines_any(&own->lines),
                      .lines = table_make(sizeof(OwnLine), profile->event_count)};
    for (uint32_t row = 0; row < own->lines.rows.count; row++) {
        const MeasuredLine *line = table_key(&own->lines.rows, row);
        const Cost *costs = table_values(&own->lines.rows, row);
        if (!is_listed_by_both(own, other, costs))
            continue;
        const StringId file =
            profile_add_text(profile, interner_text(&own->lines.files, line->file));
        table_set(&lines.lines, &(OwnLine){file, line->line}, costs);
        ARRAY_PUSH(lines.facts, (OwnLineFacts){.estimated = costs[LINE_IS_ESTIMATE] != 0});
    }
    return lines;
}

bool baseline_diff_build(BaselineDiff *diff, const Measurement *const sides[SIDES],
                         const Renaming *renaming, Error *error)
{
    if (sides[SIDE_OLD]->unit != sides[SIDE_NEW]->unit)
        return FAIL(error, "only one of the baselines counts it per iteration");
    OwnLines own[SIDES] = {0};
    bool ok = true;
    for (Side side = 0; ok && side < SIDES; side++) {
        Profile *profile = &diff->profiles[side];
        profile_init(profile, 0);
        ok = add_header(profile, sides[side], error) &&
             (add_functions(&diff->summaries[side], profile, sides[side], sides[!side]) ||
              FAIL(error, COST_OVERFLOW_TEXT));
        diff->summaries[side].from_baseline = true;
        own[side] = make_own_lines(profile, sides[side], sides[!side]);
    }
    ok = ok && diff_build(&diff->diff, diff->summaries, renaming, error) &&
         diff_add_given_lines(&diff->diff, diff->summaries, own, error);
    diff->diff.unit = sides[SIDE_NEW]->unit;
    for (Side side = 0; side < SIDES; side++)
        own_lines_free(&own[side]);
    return ok;
}

void baseline_diff_free(BaselineDiff *diff)
{
    diff_free(&diff->diff);
    for (Side side = 0; side < SIDES; side++) {
        summary_free(&diff->summaries[side]);
        profile_free(&diff->profiles[side]);
    }
}
