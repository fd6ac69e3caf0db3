/* A history as JSON. docs/revisions.md describes it. */
#include "base/json.h"
#include "render/history/history.h"

enum {
    HISTORY_JSON_VERSION = 1
};

static void write_count(Json *json, const char *key, Unit unit, Cost count)
{
    json_number(json, key, unit_digits(unit, count).text);
}

static void write_counts(Json *json, Unit unit, Cost before, Cost after)
{
    write_count(json, "old", unit, before);
    write_count(json, "new", unit, after);
    write_count(json, "change", unit, after - before);
}

static void write_changes(Json *json, const char *key, const Changes *changes)
{
    json_array(json, key);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        json_break(json);
        json_object(json, NULL);
        json_string(json, change->function != NULL ? "file" : "name", change->name);
        if (change->function != NULL) {
            json_integer(json, "line", change->line);
            json_string(json, "function", change->function);
        }
        write_counts(json, changes->unit, change->before, change->after);
        json_bool(json, "estimated", change->estimated);
        json_end(json);
    }
    json_end(json);
}

static void write_step(Json *json, const History *history, const Series *series, const Step *step)
{
    json_break(json);
    json_object(json, NULL);
    json_string(json, "commit", history->commits.items[step->to].id);
    json_string(json, "previous", history->commits.items[step->from].id);
    write_counts(json, series->unit, series->counts[step->from], series->counts[step->to]);
    json_strings(json, "notes", (const char *const *)step->notes.items, step->notes.count);
    write_changes(json, "own_lines", &step->lines);
    write_changes(json, "functions", &step->functions);
    json_end(json);
}

static void write_series(Json *json, const History *history, const Series *series)
{
    json_break(json);
    json_object(json, NULL);
    json_string(json, "benchmark", series->benchmark);
    json_string(json, "event", series->quantity);
    if (series->function != NULL)
        json_string(json, "function", series->function);
    json_bool(json, "per_iteration", series->unit == UNIT_PER_ITERATION);
    json_array(json, "counts");
    for (size_t i = 0; i < history->commits.count; i++) {
        if (series->counts[i] == NO_COUNT)
            json_null(json, NULL);
        else
            write_count(json, NULL, series->unit, series->counts[i]);
    }
    json_end(json);
    json_array(json, "steps");
    for (size_t i = 0; i < series->steps.count; i++)
        write_step(json, history, series, &series->steps.items[i]);
    json_end(json);
    json_end(json);
}

void render_history_json(FILE *out, const History *history)
{
    Json json = {.out = out};
    json_object(&json, NULL);
    json_integer(&json, "version", HISTORY_JSON_VERSION);
    json_array(&json, "commits");
    for (size_t i = 0; i < history->commits.count; i++) {
        const Commit *commit = &history->commits.items[i];
        json_break(&json);
        json_object(&json, NULL);
        json_string(&json, "id", commit->id);
        json_string(&json, "date", commit->date);
        json_string(&json, "subject", commit->subject);
        json_strings(&json, "problems", commit->problems.items, commit->problems.count);
        json_end(&json);
    }
    json_end(&json);
    json_array(&json, "series");
    for (size_t i = 0; i < history->series.count; i++)
        write_series(&json, history, &history->series.items[i]);
    json_end(&json);
    json_end(&json);
    json_newline(&json);
}
