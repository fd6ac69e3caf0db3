/* The rules of the gate. */
#include "analysis/gate/gate.h"

#include "analysis/gate/changes.h"
#include "analysis/names/spellings.h"
#include "base/text.h"
#include "cgprof_format.h"

#include <stdlib.h>
#include <string.h>

/* What a limit applies to in one measurement. */
typedef struct {
    Cost count;
    const char *function; /* NULL for the total */
    CgprofMatch match;
} Figure;

/* Only the closest matches count, so `parse` means parse(int) even beside a template parse<T>. */
static bool find_figure(const Measurement *measurement, const char *where, const Limit *limit,
                        Figure *figure, Error *error)
{
    const int column = measurement_find_quantity(measurement, limit->quantity);
    if (column < 0)
        return FAIL(error, "%s has no event %s", where, limit->quantity);
    *figure = (Figure){measurement->totals[column], NULL, CGPROF_MATCH_NONE};
    if (limit->function == NULL)
        return true;

    const char *rival = NULL;
    for (uint32_t row = 0; row < measurement->functions.count; row++) {
        const char *name = measurement->names.strings.items[row];
        const CgprofMatch match = name_match(limit->function, name);
        if (match < CGPROF_MATCH_PATTERN || strcmp(name, OTHER_FUNCTIONS) == 0)
            continue;
        if (match > figure->match) {
            *figure = (Figure){table_values(&measurement->functions, row)[INCLUSIVE_COSTS + column],
                               name, match};
            rival = NULL;
        } else if (match == figure->match && rival == NULL) {
            rival = name;
        }
    }
    if (rival != NULL)
        return FAIL(error, "'%s' can mean %s or %s", limit->function, figure->function, rival);
    return figure->function != NULL ||
           FAIL(error,
                "%s has no function '%s'. If it was renamed or inlined, change "
                "the limit; if the limit is new, use it with --update.",
                where, limit->function);
}

/* A function that a limit spells out can change its parameters. A looser pattern could pass from
 * one function to an unrelated one, and so hide a regression. */
static bool check_same_function(const Limit *limit, Figure before, Figure after, Error *error)
{
    if (before.function == NULL || after.function == NULL ||
        strcmp(before.function, after.function) == 0 ||
        (before.match > CGPROF_MATCH_PATTERN && after.match > CGPROF_MATCH_PATTERN))
        return true;
    return FAIL(error,
                "'%s' means %s in the baseline and %s in this run. If that is right, record it "
                "with --update.",
                limit->function, before.function, after.function);
}

static void add_remarks(Outcome *outcome)
{
    static const char unpinned[] = CGPROF_DESC_UNPINNED ":";
    const Measurement *run = &outcome->runs[0];
    const bool varies = outcome->spread.name != NULL;
    bool has_source = false;
    for (size_t i = 0; i < run->facts.count; i++) {
        const Fact *fact = &run->facts.items[i];
        const bool is_source = text_starts_with(fact->text, unpinned);
        has_source |= is_source;
        if (is_source && varies)
            ARRAY_PUSH(outcome->notes, memory_printf("Likely source of the variation:%s",
                                                     fact->text + strlen(unpinned)));
        else if (!is_source && fact->kind == FACT_REMARK)
            ARRAY_PUSH(outcome->notes, memory_printf("%s", fact->text));
    }
    if (varies && !has_source)
        ARRAY_PUSH(outcome->notes, memory_printf("Likely source of the variation: input, such as "
                                                 "a file that changes between runs"));
    if (!varies && outcome->run_count > 1)
        ARRAY_PUSH(outcome->notes,
                   memory_printf("All %zu runs gave identical counts", outcome->run_count));
}

/* The warning of some run that casts doubt on the limit's figure, or NULL. */
static const char *find_doubt(const Outcome *outcome, const Limit *limit)
{
    const char *doubt = NULL;
    for (size_t i = 0; doubt == NULL && i < outcome->run_count; i++) {
        doubt = measurement_doubt(&outcome->runs[i], limit->quantity);
        if (doubt == NULL && limit->function != NULL)
            doubt = measurement_find_warning(&outcome->runs[i], CGPROF_WARNING_BREACH);
    }
    return doubt;
}

static bool examine_limit(Outcome *outcome, const Limit *limit)
{
    const char *doubt = find_doubt(outcome, limit);
    Figure figure;
    if (doubt == NULL)
        return find_figure(&outcome->runs[0], "this run", limit, &figure, &outcome->problem);
    if (!outcome->partly_broken)
        error_set(&outcome->problem, "the limit on %s%s%s cannot be judged, because %s",
                  limit->quantity, limit->function != NULL ? " in " : "",
                  limit->function != NULL ? limit->function : "", doubt);
    outcome->partly_broken = true;
    return true;
}

static void break_wholly(Outcome *outcome)
{
    outcome->verdict = VERDICT_BROKEN;
    outcome->partly_broken = false;
    outcome->findings.count = 0;
}

void gate_examine(Outcome *outcome)
{
    const Benchmark *benchmark = outcome->benchmark;
    for (size_t i = 0; i < benchmark->limits.count && outcome->verdict != VERDICT_BROKEN; i++)
        if (!examine_limit(outcome, &benchmark->limits.items[i]))
            break_wholly(outcome);
    if (outcome->verdict == VERDICT_BROKEN)
        return;
    if (outcome->partly_broken)
        outcome->verdict = VERDICT_BROKEN;
    if (outcome->run_count > 1)
        gate_find_variation(outcome);
    add_remarks(outcome);
}

/* Notes the facts that only `one` has. True if a setting is among them. */
static bool note_own_facts(Outcome *outcome, const Measurement *one, const Measurement *other,
                           const char *label)
{
    bool setting = false;
    for (size_t i = 0; i < one->facts.count; i++) {
        const Fact *fact = &one->facts.items[i];
        if (fact->kind == FACT_REMARK || measurement_has_fact(other, fact))
            continue;
        setting |= fact->kind == FACT_SETTING;
        ARRAY_PUSH(outcome->notes, memory_printf("%s %s", label, fact->text));
    }
    return setting;
}

/* Once, however many limits the peak is over. */
static void note_peak_lines(Outcome *outcome, const Measurement *run)
{
    for (size_t i = 0; i < outcome->findings.count; i++) {
        const Finding *earlier = &outcome->findings.items[i];
        if (finding_is_exceeded(earlier) && strcmp(earlier->limit->quantity, PEAK_QUANTITY) == 0)
            return;
    }
    for (size_t i = 0; i < run->peak_lines.count; i++)
        ARRAY_PUSH(outcome->notes, memory_printf("%s", run->peak_lines.items[i]));
}

/* Of several runs the highest counts, so that one low run cannot hide a regression. */
static bool apply_limit(Outcome *outcome, const Measurement *baseline, const Limit *limit)
{
    Error *error = &outcome->problem;
    Finding finding = {.limit = limit, .unjudged = find_doubt(outcome, limit) != NULL};
    if (finding.unjudged) {
        ARRAY_PUSH(outcome->findings, finding);
        return true;
    }
    Figure before;
    if (!find_figure(baseline, "the baseline", limit, &before, error))
        return false;
    finding.before = before.count;
    const Measurement *worst = &outcome->runs[0];
    for (size_t i = 0; i < outcome->run_count; i++) {
        Figure after;
        if (!find_figure(&outcome->runs[i], "this run", limit, &after, error) ||
            !check_same_function(limit, before, after, error))
            return false;
        if (after.count > finding.after) {
            finding.after = after.count;
            worst = &outcome->runs[i];
        }
    }
    if (finding.after == 0 && finding.before > 0 && limit->function == NULL)
        return FAIL(error,
                    "the count of %s has fallen to zero, as it does when nothing is measured. If "
                    "that is right, record it with --update.",
                    limit->quantity);
    finding.allowed = limit_allowance(limit, finding.before);
    if (finding_is_exceeded(&finding)) {
        finding.lines = gate_explain_lines(baseline, worst, limit->quantity);
        finding.functions = gate_explain(baseline, worst, limit->quantity);
        outcome->verdict = VERDICT_REGRESSED;
        if (strcmp(limit->quantity, PEAK_QUANTITY) == 0)
            note_peak_lines(outcome, worst);
    }
    ARRAY_PUSH(outcome->findings, finding);
    return true;
}

static bool compare(Outcome *outcome, const Measurement *baseline)
{
    if (baseline == NULL)
        return FAIL(&outcome->problem, "it is not in the baseline. Record it with --update.");
    const Measurement *run = &outcome->runs[0];
    bool other_settings = note_own_facts(outcome, baseline, run, "Differs, in the baseline:");
    other_settings |= note_own_facts(outcome, run, baseline, "Differs, in this run:    ");
    if (other_settings)
        return FAIL(&outcome->problem, "the baseline was measured with other tool settings. Use "
                                       "those, or record a new one with --update.");
    for (size_t i = 0; i < outcome->benchmark->limits.count; i++)
        if (!apply_limit(outcome, baseline, &outcome->benchmark->limits.items[i]))
            return false;
    return true;
}

void gate_compare(Outcome *outcome, const Measurement *baseline)
{
    if (outcome->verdict == VERDICT_BROKEN && !outcome->partly_broken)
        return;
    outcome->verdict = VERDICT_PASSED;
    if (!compare(outcome, baseline))
        break_wholly(outcome);
    else if (outcome->partly_broken)
        outcome->verdict = VERDICT_BROKEN;
}

void outcome_free(Outcome *outcome)
{
    for (size_t i = 0; i < outcome->run_count; i++)
        measurement_free(&outcome->runs[i]);
    for (size_t i = 0; i < outcome->notes.count; i++)
        free(outcome->notes.items[i]);
    for (size_t i = 0; i < outcome->varying.count; i++)
        free((char *)outcome->varying.items[i].name);
    free(outcome->runs);
    free(outcome->notes.items);
    free(outcome->findings.items);
    free(outcome->log);
}
