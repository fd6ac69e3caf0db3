/* A comparison as JSON, with one change on each line. */
#include "render/diff/report.h"

#include "render/json_text.h"

#include <inttypes.h>

enum {
    DIFF_JSON_VERSION = 1
};

static const char *const side_keys[SIDES] = {"old", "new"};
static const char *const list_keys[CHANGE_KINDS] = {"self", "inclusive", "lines", "calls"};

static void write_texts(FILE *out, const char *key, const TextList *texts)
{
    fprintf(out, ",\"%s\":[", key);
    for (size_t i = 0; i < texts->count; i++)
        json_write_string(out, i > 0 ? "," : "", texts->items[i]);
    fputc(']', out);
}

static void write_figures(FILE *out, const Change *change, const Metric *metric)
{
    fprintf(out, "{\"old\":%" PRId64 ",\"new\":%" PRId64 ",\"change\":%" PRId64 "}",
            change_value(change, metric, SIDE_OLD), change_value(change, metric, SIDE_NEW),
            change_delta(change, metric));
}

static void write_metrics(FILE *out, const char *key, const Change *change, const MetricList *shown)
{
    fprintf(out, ",\"%s\":{", key);
    for (size_t i = 0; i < shown->count; i++) {
        json_write_string(out, i > 0 ? "," : "", shown->items[i].name);
        fputc(':', out);
        write_figures(out, change, &shown->items[i]);
    }
    fputc('}', out);
}

static void write_change(FILE *out, const DiffReport *report, ChangeKind kind, const Change *change)
{
    const Profile *rows = &report->diff->match.rows;
    json_open_function(out, "", rows, profile_function(rows, change->function));
    json_write_string(out, ",\"status\":", change_status(change));
    if (kind == CHANGES_INCLUSIVE)
        fprintf(out, ",\"estimated\":%s", change->estimated ? "true" : "false");
    if (kind == CHANGES_LINES)
        json_write_string(out, ",\"line_file\":", profile_text(rows, change->file));
    for (Side side = 0; side < SIDES; side++)
        if (change->lines[side] != 0)
            fprintf(out, ",\"%s_line\":%" PRIu32, side_keys[side], change->lines[side]);
    if (kind == CHANGES_CALLS) {
        json_open_function(out, ",\"callee\":", rows, profile_function(rows, change->callee));
        fputs("},\"count\":", out);
        write_figures(out, change, diff_metrics(kind, NULL)->items);
    } else {
        write_metrics(out, "costs", change, &report->shown);
    }
    fputc('}', out);
}

void render_diff_json(FILE *out, const DiffReport *report)
{
    const Diff *diff = report->diff;
    fprintf(out, "{\"version\":%d", DIFF_JSON_VERSION);
    for (Side side = 0; side < SIDES; side++) {
        fprintf(out, ",\n\"%s\":", side_keys[side]);
        json_write_string(out, "{\"path\":", report->paths[side]);
        write_texts(out, "own_events", &diff->lone_events[side]);
        write_texts(out, "own_settings", &diff->lone_settings[side]);
        write_texts(out, "warnings", &diff->warnings[side]);
        fputc('}', out);
    }
    write_metrics(out, "totals", &diff->totals, &report->shown);
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++) {
        fprintf(out, ",\n\"%s\":[", list_keys[kind]);
        for (size_t i = 0; i < diff->changes[kind].count && i < report->max_rows; i++) {
            fputs(i > 0 ? ",\n" : "\n", out);
            write_change(out, report, kind, &diff->changes[kind].items[i]);
        }
        fputc(']', out);
    }
    fputs("}\n", out);
}
