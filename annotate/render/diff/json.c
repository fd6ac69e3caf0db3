/* A comparison as JSON, with one change on each line. */
#include "render/diff/report.h"

#include "render/json_profile.h"

enum {
    DIFF_JSON_VERSION = 1
};

static const char *const side_keys[SIDES] = {"old", "new"};
static const char *const list_keys[CHANGE_KINDS] = {"own_lines", "self",  "inclusive",
                                                    "lines",     "calls", "data"};

static void write_figures(Json *json, const char *key, Unit unit, const Change *change,
                          const Metric *metric)
{
    json_object(json, key);
    for (Side side = 0; side < SIDES; side++)
        json_number(json, side_keys[side],
                    unit_digits(unit, change_value(change, metric, side)).text);
    json_number(json, "change", unit_digits(unit, change_delta(change, metric)).text);
    json_end(json);
}

static void write_metrics(Json *json, const char *key, const Change *change,
                          const DiffReport *report, const MetricList *shown)
{
    json_object(json, key);
    for (size_t i = 0; i < shown->count; i++)
        write_figures(json, shown->items[i].name, report->diff->unit, change, &shown->items[i]);
    json_end(json);
}

static void write_change(Json *json, const DiffReport *report, ChangeKind kind,
                         const Change *change)
{
    static const char *const line_keys[SIDES] = {"old_line", "new_line"};
    const Profile *rows = &report->diff->pairing.rows;
    if (kind == CHANGES_OWN_LINES || kind == CHANGES_DATA)
        json_object(json, NULL);
    else
        json_function(json, NULL, rows, profile_function(rows, change->function));
    json_string(json, "status", change_status(change));
    const bool has_line = change->lines[SIDE_OLD] != 0 || change->lines[SIDE_NEW] != 0;
    if (kind == CHANGES_DATA && !has_line)
        json_string(json, "name", profile_function_name(rows, change->function));
    if (kind == CHANGES_INCLUSIVE || kind == CHANGES_OWN_LINES)
        json_bool(json, "estimated", change->estimated);
    if (kind == CHANGES_LINES || kind == CHANGES_OWN_LINES || (kind == CHANGES_DATA && has_line))
        json_string(json, "line_file", profile_text(rows, change->file));
    for (Side side = 0; side < SIDES; side++)
        if (change->lines[side] != 0)
            json_integer(json, line_keys[side], change->lines[side]);
    if (kind == CHANGES_CALLS) {
        json_function(json, "callee", rows, profile_function(rows, change->callee));
        json_end(json);
        write_figures(json, "count", UNIT_PER_RUN, change, diff_metrics(kind, NULL)->items);
    } else {
        write_metrics(json, "costs", change, report, diff_metrics(kind, &report->shown));
        if (kind == CHANGES_OWN_LINES || kind == CHANGES_SELF)
            json_verdict(json, "verdict", &report->diff->cycles, change->costs[SIDE_NEW]);
    }
    json_end(json);
}

static void write_side(Json *json, const DiffReport *report, Side side)
{
    const Diff *diff = report->diff;
    json_break(json);
    json_object(json, side_keys[side]);
    json_string(json, "path", report->paths[side]);
    json_strings(json, "own_events", diff->lone_events[side].items, diff->lone_events[side].count);
    json_strings(json, "own_settings", diff->lone_settings[side].items,
                 diff->lone_settings[side].count);
    json_strings(json, "warnings", diff->warnings[side].items, diff->warnings[side].count);
    json_end(json);
}

static void write_report(Json *json, const DiffReport *report)
{
    const Diff *diff = report->diff;
    for (Side side = 0; side < SIDES; side++)
        write_side(json, report, side);
    write_metrics(json, "totals", &diff->totals, report, &report->shown);
    if (diff->cycles.has_stalls)
        json_bool(json, "cycles_oppose_ir", *diff_cycles_against_ir(diff).text != '\0');
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++) {
        if (kind == CHANGES_DATA && !diff->has_data)
            continue;
        json_break(json);
        json_array(json, list_keys[kind]);
        for (size_t i = 0; i < diff->changes[kind].count && i < report->max_rows; i++) {
            json_break(json);
            write_change(json, report, kind, &diff->changes[kind].items[i]);
        }
        json_end(json);
    }
}

void render_diff_json(FILE *out, const DiffReport *report)
{
    Json json = {.out = out};
    json_object(&json, NULL);
    json_integer(&json, "version", DIFF_JSON_VERSION);
    write_report(&json, report);
    json_end(&json);
    json_newline(&json);
}

void render_benchmarks_json(FILE *out, const BenchmarkDiff *benchmarks, size_t count)
{
    Json json = {.out = out};
    json_object(&json, NULL);
    json_integer(&json, "version", DIFF_JSON_VERSION);
    json_array(&json, "benchmarks");
    for (size_t i = 0; i < count; i++) {
        const char *status = benchmark_diff_status(&benchmarks[i]);
        json_break(&json);
        json_object(&json, NULL);
        json_string(&json, "name", benchmarks[i].name);
        json_string(&json, "status", status != NULL ? status : "compared");
        if (status == NULL) {
            json_bool(&json, "per_iteration",
                      benchmarks[i].report.diff->unit == UNIT_PER_ITERATION);
            write_report(&json, &benchmarks[i].report);
        }
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
    json_newline(&json);
}
