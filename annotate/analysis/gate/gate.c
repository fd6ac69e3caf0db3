/* The rules of the gate. */
#include "analysis/gate/gate.h"

#include "analysis/gate/changes.h"
#include "analysis/gate/cycle_notes.h"
#include "analysis/gate/expand.h"
#include "analysis/gate/facts.h"
#include "analysis/names/spellings.h"
#include "base/text.h"
#include "cgprof_format.h"
#include "model/derived.h"

#include <stdlib.h>
#include <string.h>

/* What a limit applies to in one measurement. */
typedef struct {
    Cost count;
    const char *function; /* NULL for the total */
    CgprofMatch match;
} Figure;

/* One of the two measurements, as messages speak of it. */
typedef struct {
    const char *name;
    const char *if_missing;   /* what to do if it lacks a limit's function */
    const char *if_different; /* or has another one for the limit's pattern */
} Side;

static const Side this_run = {"this run", "If it was renamed or inlined, change the limit.", NULL};

static const Side *old_side(const Outcome *outcome)
{
    static const Side file = {"the baseline",
                              "If the function or the limit is new, use the limit with --update.",
                              "If that is right, record it with --update."};
    static const Side revision = {
        "the merge base",
        "If it is new, renamed or inlined there, limit it by a count until this change is merged.",
        "Use a pattern that means one function on both sides."};
    return outcome->is_against_revision ? &revision : &file;
}

/* Only the closest matches count, so `parse` means parse(int) even beside a template parse<T>. */
static bool find_figure(const Measurement *measurement, const Side *side, const Limit *limit,
                        Figure *figure, Error *error)
{
    const int column = measurement_find_quantity(measurement, limit->quantity);
    if (column < 0)
        return FAIL(error, "%s has no event %s", side->name, limit->quantity);
    *figure = (Figure){measurement->totals[column], NULL, CGPROF_MATCH_NONE};
    if (limit->function == NULL)
        return true;
    if (limit->glob != NULL) { /* one that is missing did not run */
        const Cost *costs = measurement_find_function(measurement, limit->function);
        *figure = (Figure){costs != NULL ? costs[INCLUSIVE_COSTS + column] : 0, limit->function,
                           CGPROF_MATCH_EXACT};
        return true;
    }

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
    return figure->function != NULL || FAIL(error, "%s has no function '%s'. %s", side->name,
                                            limit->function, side->if_missing);
}

/* A function that a limit spells out can change its parameters. A looser pattern could pass from
 * one function to an unrelated one, and so hide a regression. */
static bool check_same_function(Outcome *outcome, const Limit *limit, Figure before, Figure after)
{
    if (before.function == NULL || after.function == NULL ||
        strcmp(before.function, after.function) == 0 ||
        (before.match > CGPROF_MATCH_PATTERN && after.match > CGPROF_MATCH_PATTERN))
        return true;
    const Side *side = old_side(outcome);
    return FAIL(&outcome->problem, "'%s' means %s in %s and %s in this run. %s", limit->function,
                before.function, side->name, after.function, side->if_different);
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
        return find_figure(&outcome->runs[0], &this_run, limit, &figure, &outcome->problem);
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
    if (outcome->verdict != VERDICT_BROKEN)
        gate_expand_limits(outcome);
    for (size_t i = 0; i < outcome->limits.count && outcome->verdict != VERDICT_BROKEN; i++)
        if (!examine_limit(outcome, &outcome->limits.items[i]))
            break_wholly(outcome);
    if (outcome->verdict == VERDICT_BROKEN)
        return;
    if (outcome->partly_broken)
        outcome->verdict = VERDICT_BROKEN;
    if (outcome->run_count > 1)
        gate_find_variation(outcome);
    add_remarks(outcome);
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
static const Measurement *find_worst(Outcome *outcome, Figure before, Finding *finding)
{
    const Measurement *worst = &outcome->runs[0];
    for (size_t i = 0; i < outcome->run_count; i++) {
        Figure after;
        if (!find_figure(&outcome->runs[i], &this_run, finding->limit, &after, &outcome->problem) ||
            !check_same_function(outcome, finding->limit, before, after))
            return NULL;
        if (after.count > finding->after) {
            finding->after = after.count;
            worst = &outcome->runs[i];
        }
    }
    return worst;
}

/* Only the first of a benchmark is reported, since one cause lowers many figures. */
static bool note_large_gain(Outcome *outcome, const Finding *finding)
{
    static const char start[] = "A large gain: ";
    const Limit *limit = finding->limit;
    if ((WideCost)(finding->before - finding->after) * 100 <=
        (WideCost)finding->before * LARGE_GAIN_PERCENT)
        return false;
    for (size_t i = 0; i < outcome->notes.count; i++)
        if (text_starts_with(outcome->notes.items[i], start))
            return false;
    ARRAY_PUSH(outcome->notes,
               memory_printf("%s%s%s%s fell by %s. Is the work still done, and its result used?%s",
                             start, limit->quantity, limit->function != NULL ? " in " : "",
                             limit->function != NULL ? limit->function : "",
                             text_percent(finding->before - finding->after, finding->before).text,
                             outcome->is_against_revision
                                 ? ""
                                 : " If so, record it with --update, or it can be lost unseen."));
    return true;
}

/* Without a baseline for the figure, only a ceiling can be applied. */
static bool apply_limit(Outcome *outcome, const Measurement *baseline, const Limit *limit)
{
    Finding finding = {.limit = limit,
                       .unit = outcome->runs[0].unit,
                       .unjudged = find_doubt(outcome, limit) != NULL,
                       .is_new = baseline == NULL};
    if (finding.unjudged) {
        ARRAY_PUSH(outcome->findings, finding);
        return true;
    }
    Figure before = {0};
    if (baseline != NULL &&
        !find_figure(baseline, old_side(outcome), limit, &before, &outcome->problem)) {
        if (!outcome->is_against_revision || limit->kind != BOUND_CEILING)
            return false;
        baseline = NULL; /* no update can give a revision the function */
        before = (Figure){0};
        finding.is_new = true;
    }
    finding.before = before.count;
    const Measurement *worst = find_worst(outcome, before, &finding);
    if (worst == NULL)
        return false;
    /* Against a revision nothing could accept this, and the note on a large gain asks instead. */
    if (finding.after == 0 && finding.before > 0 && limit->function == NULL &&
        !outcome->is_against_revision)
        return FAIL(&outcome->problem,
                    "the count of %s has fallen to zero, as it does when nothing is measured. If "
                    "that is right, record it with --update.",
                    limit->quantity);
    finding.allowed = finding.is_new && limit->kind != BOUND_CEILING
                          ? INT64_MAX
                          : limit_allowance(limit, finding.unit, finding.before);
    const bool is_exceeded = finding_is_exceeded(&finding);
    /* Fewer instructions that take longer are no gain. */
    const bool can_be_gain = baseline != NULL && !(strcmp(limit->quantity, "Ir") == 0 &&
                                                   gate_cycles_oppose_ir(baseline, worst));
    if (baseline != NULL && (is_exceeded || (can_be_gain && note_large_gain(outcome, &finding)))) {
        finding.lines = gate_explain_lines(baseline, worst, limit->quantity);
        finding.functions = gate_explain(baseline, worst, limit->quantity);
    }
    if (is_exceeded) {
        outcome->verdict = VERDICT_REGRESSED;
        if (strcmp(limit->quantity, PEAK_QUANTITY) == 0)
            note_peak_lines(outcome, worst);
    }
    ARRAY_PUSH(outcome->findings, finding);
    return true;
}

/* Of the findings from `first` on, keeps those that need a look, or else the costliest. */
static void thin_findings(Outcome *outcome, size_t first)
{
    Finding *items = outcome->findings.items;
    Finding costliest = items[first];
    size_t kept = first;
    for (size_t i = first; i < outcome->findings.count; i++) {
        Finding finding = items[i];
        if (finding.after > costliest.after)
            costliest = finding;
        const bool is_explained = finding.functions.count > 0;
        if (kept > first) /* the tables are of the whole run, so once is enough */
            finding.lines = finding.functions = (Changes){0};
        if (is_explained || finding.is_new || finding_is_exceeded(&finding))
            items[kept++] = finding;
    }
    if (kept == first)
        items[kept++] = costliest;
    outcome->findings.count = kept;
}

/* Applies the `count` limits that came of one glob for functions. */
static bool apply_glob(Outcome *outcome, const Measurement *baseline, const Limit *limits,
                       size_t count)
{
    const size_t first = outcome->findings.count;
    size_t known = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_known =
            baseline != NULL && measurement_find_function(baseline, limits[i].function) != NULL;
        known += is_known;
        if (!apply_limit(outcome, is_known ? baseline : NULL, &limits[i]))
            return false;
    }
    if (known == 0 && baseline != NULL &&
        !(outcome->is_against_revision && limits->kind == BOUND_CEILING)) {
        Limit whole = *limits;
        whole.function = limits->glob;
        whole.glob = NULL;
        Figure before;
        return find_figure(baseline, old_side(outcome), &whole, &before, &outcome->problem) &&
               check_same_function(outcome, &whole, before, (Figure){.function = limits->function});
    }
    thin_findings(outcome, first);
    if (count > 1)
        ARRAY_PUSH(outcome->notes,
                   memory_printf("The limit on %s in %s applies to each of %zu functions",
                                 limits->quantity, limits->glob, count));
    return true;
}

static bool apply_limits(Outcome *outcome, Measurement *baseline)
{
    bool reads_rough_misses = false;
    for (size_t i = 0, count = 1; i < outcome->limits.count; i += count) {
        const Limit *limit = &outcome->limits.items[i];
        for (count = 1; limit->glob != NULL && i + count < outcome->limits.count &&
                        limit[count].glob == limit->glob &&
                        limit[count].quantity == limit->quantity &&
                        limit[count].bound == limit->bound;)
            count++;
        if (baseline != NULL) {
            measurement_derive(baseline, limit->quantity);
            reads_rough_misses |= baseline->has_rough_misses && limit->function != NULL &&
                                  quantity_follows_layout(limit->quantity);
        }
        if (!(limit->glob != NULL ? apply_glob(outcome, baseline, limit, count)
                                  : apply_limit(outcome, baseline, limit)))
            return false;
    }
    return !reads_rough_misses ||
           FAIL(&outcome->problem, "the baseline has only rough counts of each function's misses. "
                                   "Use this limit with --update to record exact ones.");
}

static bool check_architecture(Outcome *outcome, const Measurement *baseline)
{
    const char *old = measurement_architecture(baseline);
    const char *new = measurement_architecture(&outcome->runs[0]);
    return strcmp(old, new) == 0 ||
           FAIL(&outcome->problem,
                "%s was measured on %s, and this run on %s. Measure both on one architecture.",
                old_side(outcome)->name, old, new);
}

static bool compare(Outcome *outcome, Measurement *baseline)
{
    static const char *const labels[] = {"Differs, in the baseline:", "Differs, in this run:    "};
    if (baseline != NULL && !check_architecture(outcome, baseline))
        return false;
    if (baseline != NULL && facts_compare(baseline, &outcome->runs[0], labels, &outcome->notes))
        return FAIL(&outcome->problem, "the baseline was measured with other tool settings. Use "
                                       "those, or record a new one with --update.");
    if (!apply_limits(outcome, baseline))
        return false;
    if (baseline != NULL)
        gate_note_cycles(outcome, baseline);
    return true;
}

void gate_compare(Outcome *outcome, Measurement *baseline)
{
    if (outcome->verdict == VERDICT_BROKEN && !outcome->partly_broken)
        return;
    outcome->verdict = baseline != NULL ? VERDICT_PASSED : VERDICT_NEW;
    if (!compare(outcome, baseline))
        break_wholly(outcome);
    else if (outcome->partly_broken)
        outcome->verdict = VERDICT_BROKEN;
}

void gate_explain_new(Outcome *outcome, bool all_are_new)
{
    const char *name = old_side(outcome)->name;
    const char *advice = outcome->is_against_revision ? "" : " Record it with --update.";
    if (all_are_new && outcome->verdict == VERDICT_NEW) {
        break_wholly(outcome);
        error_set(&outcome->problem, "it is not in %s, and so nothing was compared.%s", name,
                  advice);
    } else if (outcome->verdict != VERDICT_BROKEN) {
        ARRAY_PUSH(outcome->notes, memory_printf("It is not in %s.%s", name, advice));
    }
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
    free(outcome->limits.items);
    free(outcome->log);
}

void outcomes_free(Outcomes *outcomes)
{
    for (size_t i = 0; i < outcomes->count; i++)
        outcome_free(&outcomes->items[i]);
    free(outcomes->items);
}
