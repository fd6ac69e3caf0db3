/* The rules of the gate. */
#include "analysis/gate.h"

#include "cgprof_format.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    KEPT_FUNCTIONS = 400
};

static bool comes_before(const Change *a, const Change *b)
{
    const Cost left = llabs(a->after - a->before), right = llabs(b->after - b->before);
    return left != right ? left > right : strcmp(a->name, b->name) < 0;
}

static void add_change(Changes *changes, Change change)
{
    if (change.before == change.after)
        return;
    size_t place = changes->count;
    if (place == MAX_CHANGES)
        changes->left_out++;
    else
        changes->count++;
    for (; place > 0 && comes_before(&change, &changes->items[place - 1]); place--)
        if (place < MAX_CHANGES)
            changes->items[place] = changes->items[place - 1];
    if (place < MAX_CHANGES)
        changes->items[place] = change;
}

/* A C++ function answers to its name without the parameters too. */
static bool answers_to(const char *name, const char *wanted)
{
    const size_t length = strlen(wanted);
    return strncmp(name, wanted, length) == 0 && (name[length] == '\0' || name[length] == '(');
}

static bool find_figure(const Measurement *measurement, const char *where, const Limit *limit,
                        Cost *figure, Error *error)
{
    const int column = measurement_find_quantity(measurement, limit->quantity);
    if (column < 0)
        return FAIL(error, "%s has no event %s", where, limit->quantity);
    *figure = measurement->totals[column];
    if (limit->function == NULL)
        return true;
    const char *found = NULL;
    const bool exact = measurement_find_function(measurement, limit->function) != NULL;
    for (uint32_t row = 0; row < measurement->functions.count; row++) {
        const char *name = measurement->names.strings.items[row];
        if (exact ? strcmp(name, limit->function) != 0 : !answers_to(name, limit->function))
            continue;
        if (found != NULL)
            return FAIL(error, "'%s' can mean %s or %s", limit->function, found, name);
        found = name;
        *figure = table_values(&measurement->functions, row)[INCLUSIVE_COSTS + column];
    }
    return found != NULL || FAIL(error,
                                 "%s has no function '%s'. If it was renamed or inlined, change "
                                 "the limit; if the limit is new, use it with --update.",
                                 where, limit->function);
}

static Changes explain(const Measurement *old, const Measurement *new, const char *quantity)
{
    const int old_column = measurement_find_quantity(old, quantity);
    const int new_column = measurement_find_quantity(new, quantity);
    Changes changes = {0};
    Change others = {.name = OTHER_FUNCTIONS};
    for (uint32_t row = 0; row < new->functions.count; row++) {
        const char *name = new->names.strings.items[row];
        const Cost *after = table_values(&new->functions, row);
        const Cost *before = measurement_find_function(old, name);
        if (before != NULL)
            add_change(&changes, (Change){name, before[old_column], after[new_column], NULL});
        else if (after[INCLUSIVE_COSTS] < old->folded_below)
            others.after += after[new_column];
        else
            add_change(&changes, (Change){name, 0, after[new_column],
                                          old->folded_below > 0 ? "new, or small before" : "new"});
    }
    for (uint32_t row = 0; row < old->functions.count; row++) {
        const char *name = old->names.strings.items[row];
        const Cost before = table_values(&old->functions, row)[old_column];
        if (strcmp(name, OTHER_FUNCTIONS) == 0)
            others.before = before;
        else if (measurement_find_function(new, name) == NULL)
            add_change(&changes, (Change){name, before, 0, "removed"});
    }
    add_change(&changes, others);
    return changes;
}

/* The least and the most over all runs, of a function or, for NULL, of the total. */
static Change range_of(const Outcome *outcome, const char *function, size_t column)
{
    Change range = {function, INT64_MAX, 0, NULL};
    for (size_t i = 0; i < outcome->run_count; i++) {
        const Measurement *run = &outcome->runs[i];
        const Cost *costs =
            function == NULL ? run->totals : measurement_find_function(run, function);
        range.before = MIN(range.before, costs != NULL ? costs[column] : 0);
        range.after = MAX(range.after, costs != NULL ? costs[column] : 0);
    }
    return range;
}

static void find_variation(Outcome *outcome)
{
    Interner seen = {0};
    for (size_t i = 0; i < outcome->run_count; i++) { /* a function can be in some runs only */
        const Interner *names = &outcome->runs[i].names;
        for (size_t row = 0; row < names->strings.count; row++)
            interner_add(&seen, names->strings.items[row], strlen(names->strings.items[row]));
    }
    const Interner *quantities = &outcome->runs[0].quantities;
    for (size_t column = 0; column < quantities->strings.count; column++) {
        for (size_t row = 0; row < seen.strings.count; row++)
            add_change(&outcome->varying, range_of(outcome, seen.strings.items[row], column));
        outcome->spread = range_of(outcome, NULL, column);
        if (outcome->varying.count > 0 || outcome->spread.before != outcome->spread.after) {
            outcome->spread.name = quantities->strings.items[column];
            break;
        }
    }
    for (size_t i = 0; i < outcome->varying.count; i++) {
        char *name = memory_printf("%s", outcome->varying.items[i].name);
        outcome->varying.items[i].name = name;
    }
    interner_free(&seen);
}

static void add_remarks(Outcome *outcome)
{
    static const char unpinned[] = CGPROF_DESC_UNPINNED ":";
    const Measurement *run = &outcome->runs[0];
    const bool varies = outcome->spread.name != NULL;
    bool has_source = false;
    for (size_t i = 0; i < run->facts.count; i++) {
        const Fact *fact = &run->facts.items[i];
        const bool is_source = strncmp(fact->text, unpinned, strlen(unpinned)) == 0;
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

void gate_examine(Outcome *outcome)
{
    const Benchmark *benchmark = outcome->benchmark;
    Cost figure = 0;
    for (size_t i = 0; i < benchmark->limits.count && outcome->verdict != VERDICT_BROKEN; i++)
        if (!find_figure(&outcome->runs[0], "this run", &benchmark->limits.items[i], &figure,
                         &outcome->problem))
            outcome->verdict = VERDICT_BROKEN;
    if (outcome->verdict == VERDICT_BROKEN)
        return;
    if (outcome->run_count > 1)
        find_variation(outcome);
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

/* Of several runs the worst counts, so that luck passes nothing. */
static bool apply_limit(Outcome *outcome, const Measurement *baseline, const Limit *limit)
{
    Error *error = &outcome->problem;
    Finding finding = {.limit = limit};
    if (!find_figure(baseline, "the baseline", limit, &finding.before, error))
        return false;
    const Measurement *worst = &outcome->runs[0];
    for (size_t i = 0; i < outcome->run_count; i++) {
        Cost figure = 0;
        if (!find_figure(&outcome->runs[i], "this run", limit, &figure, error))
            return false;
        if (figure > finding.after) {
            finding.after = figure;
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
        finding.causes = explain(baseline, worst, limit->quantity);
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
    if (outcome->verdict == VERDICT_BROKEN)
        return;
    outcome->verdict = VERDICT_PASSED;
    if (!compare(outcome, baseline)) {
        outcome->verdict = VERDICT_BROKEN;
        outcome->findings.count = 0;
    }
}

static int by_inclusive_cost(const void *a, const void *b, void *functions)
{
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    const int order = COMPARE(table_values(functions, right)[INCLUSIVE_COSTS],
                              table_values(functions, left)[INCLUSIVE_COSTS]);
    return order != 0 ? order : COMPARE(left, right);
}

static bool is_limited(const Benchmark *benchmark, const char *name)
{
    for (size_t i = 0; i < benchmark->limits.count; i++) {
        const char *function = benchmark->limits.items[i].function;
        if (function != NULL && answers_to(name, function))
            return true;
    }
    return false;
}

Measurement gate_condense(const Outcome *outcome)
{
    const Measurement *run = &outcome->runs[0];
    Measurement kept = measurement_make(run->name);
    for (size_t i = 0; i < run->facts.count; i++)
        if (run->facts.items[i].kind != FACT_REMARK)
            measurement_add_fact(&kept, run->facts.items[i].kind, run->facts.items[i].text);
    for (size_t i = 0; i < run->quantities.strings.count; i++)
        measurement_add_quantity(&kept, run->quantities.strings.items[i]);
    memcpy(kept.totals, run->totals, sizeof kept.totals);

    uint32_t *rows = table_sorted_rows(&run->functions, by_inclusive_cost, &run->functions);
    if (run->functions.count > KEPT_FUNCTIONS)
        kept.folded_below =
            table_values(&run->functions, rows[KEPT_FUNCTIONS])[INCLUSIVE_COSTS] + 1;
    free(rows);
    for (uint32_t row = 0; row < run->functions.count; row++) {
        const char *name = run->names.strings.items[row];
        const Cost *costs = table_values(&run->functions, row);
        const bool folded =
            costs[INCLUSIVE_COSTS] < kept.folded_below && !is_limited(outcome->benchmark, name);
        Cost *sums = measurement_add_function(&kept, folded ? OTHER_FUNCTIONS : name);
        costs_add(sums, costs, MAX_QUANTITIES);
        costs_add(sums + INCLUSIVE_COSTS, costs + (folded ? 0 : INCLUSIVE_COSTS), MAX_QUANTITIES);
    }
    return kept;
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
