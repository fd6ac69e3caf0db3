/* The gate reads each figure, so that a limit means here what it means to cgprof check. */
#include "analysis/gate/history.h"

#include "analysis/gate/changes.h"
#include "analysis/gate/facts.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    StringId benchmark, quantity, function;
} FigureKey;

static const char *keep(History *history, const char *text)
{
    return text != NULL ? interner_keep(&history->strings, text) : NULL;
}

void history_add_commit(History *history, const char *id, const char *date, const char *subject)
{
    assert(history->series.count == 0);
    const Commit commit = {keep(history, id), keep(history, date),
                           .subject = keep(history, subject)};
    ARRAY_PUSH(history->commits, commit);
    history->rows = table_make(sizeof(FigureKey), 0);
}

void history_add_problem(History *history, size_t commit, const char *text)
{
    ARRAY_PUSH(history->commits.items[commit].problems, keep(history, text));
}

static Series *find_series(History *history, const char *benchmark, const Limit *limit)
{
    Interner *strings = &history->strings;
    const FigureKey key = {
        interner_add_text(strings, benchmark), interner_add_text(strings, limit->quantity),
        interner_add_text(strings, limit->function != NULL ? limit->function : "")};
    const uint32_t row = table_add(&history->rows, &key);
    if (row == history->series.count) {
        const Series series = {keep(history, benchmark), keep(history, limit->quantity),
                               keep(history, limit->function),
                               .counts = memory_zeroed(history->commits.count, sizeof(Cost))};
        for (size_t i = 0; i < history->commits.count; i++)
            series.counts[i] = NO_COUNT;
        ARRAY_PUSH(history->series, series);
    }
    return &history->series.items[row];
}

static bool is_step(const Finding *finding, Cost before)
{
    const Cost after = finding->after;
    const Cost low = MIN(before, after),
               allowed = limit_allowance(finding->limit, finding->unit, low);
    return low <= allowed && MAX(before, after) > allowed;
}

/* Their names belong to measurements that are about to go. */
static Changes keep_changes(History *history, Changes changes)
{
    for (size_t i = 0; i < changes.count; i++) {
        changes.items[i].name = keep(history, changes.items[i].name);
        changes.items[i].function = keep(history, changes.items[i].function);
    }
    return changes;
}

static void add_count(History *history, size_t commit, const Measurement *result,
                      const Finding *finding)
{
    Series *series = find_series(history, result->name, finding->limit);
    series->unit = finding->unit;
    series->counts[commit] = finding->after;
    const Measurement *old = baseline_find(&history->latest, result->name);
    if (old == NULL)
        return;
    const size_t from = history->latest_commits.items[old - history->latest.items];
    const bool has_step =
        series->steps.count > 0 && series->steps.items[series->steps.count - 1].to == commit;
    if (has_step || series->counts[from] == NO_COUNT || !is_step(finding, series->counts[from]))
        return;
    Step step = {from, commit,
                 keep_changes(history, gate_explain_lines(old, result, series->quantity)),
                 .functions = keep_changes(history, gate_explain(old, result, series->quantity))};
    facts_compare(old, result, (const char *[]){"Differs, before:", "Differs, after: "},
                  &step.notes);
    ARRAY_PUSH(series->steps, step);
}

/* One limit at a time, since a function that an old commit lacks must not hide its totals. */
static void add_limit(History *history, size_t commit, Measurement *result, Limit limit)
{
    const Benchmark one = {
        .name = result->name, .origin = result->name, .limits = {.items = &limit, .count = 1}};
    Outcome outcome = {.benchmark = &one, .runs = result, .run_count = 1};
    gate_examine(&outcome);
    gate_compare(&outcome, NULL);
    if (outcome.verdict == VERDICT_BROKEN) {
        error_prefix(&outcome.problem, "%s", result->name);
        history_add_problem(history, commit, outcome.problem.text);
    }
    for (size_t i = 0; i < outcome.findings.count; i++)
        if (!outcome.findings.items[i].unjudged)
            add_count(history, commit, result, &outcome.findings.items[i]);
    outcome.runs = NULL;
    outcome.run_count = 0;
    outcome_free(&outcome);
}

void history_add_result(History *history, size_t commit, const Benchmark *benchmark,
                        Measurement *result)
{
    for (size_t i = 0; i < benchmark->limits.count; i++)
        add_limit(history, commit, result, benchmark->limits.items[i]);
    Measurement *old = baseline_find(&history->latest, result->name);
    if (old != NULL) {
        measurement_free(old);
        *old = *result;
        history->latest_commits.items[old - history->latest.items] = commit;
    } else {
        ARRAY_PUSH(history->latest, *result);
        ARRAY_PUSH(history->latest_commits, commit);
    }
    *result = (Measurement){0};
}

void series_span(const History *history, const Series *series, size_t *first, size_t *last)
{
    *first = 0;
    *last = history->commits.count - 1;
    while (series->counts[*first] == NO_COUNT)
        ++*first;
    while (series->counts[*last] == NO_COUNT)
        --*last;
}

void history_free(History *history)
{
    for (size_t i = 0; i < history->series.count; i++) {
        const Series *series = &history->series.items[i];
        for (size_t step = 0; step < series->steps.count; step++) {
            const Notes *notes = &series->steps.items[step].notes;
            for (size_t note = 0; note < notes->count; note++)
                free(notes->items[note]);
            free(notes->items);
        }
        free(series->steps.items);
        free(series->counts);
    }
    for (size_t i = 0; i < history->commits.count; i++)
        free(history->commits.items[i].problems.items);
    free(history->series.items);
    free(history->commits.items);
    free(history->latest_commits.items);
    baseline_free(&history->latest);
    table_free(&history->rows);
    interner_free(&history->strings);
}
