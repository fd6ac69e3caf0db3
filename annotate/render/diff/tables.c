/* A comparison as tables, in plain text or Markdown. The two differ only in their punctuation. */
#include "render/diff/report.h"

#include "analysis/names/path_endings.h"
#include "analysis/summary/bottleneck.h"
#include "base/text.h"
#include "render/markdown.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_COLUMNS = FIRST_COLUMNS + MAX_EVENTS
};

typedef struct {
    FILE *out;
    const DiffReport *report;
    bool markdown, is_of_baselines;
    size_t column_count;
    int widths[MAX_COLUMNS];
    Interner own_paths, own_endings; /* of the own files, with the same ids */
} Writer;

static const struct {
    const char *title, *subject;
} sections[CHANGE_KINDS] = {
    {"Own lines, with the library code that they run", "Line"},
    {"Functions, by self cost", "Function"},
    {"Functions, by inclusive cost", "Function"},
    {"Lines", "Line"},
    {"Call counts", "Caller -> callee"},
    {"Data objects, by D1 misses", "Object"},
};

DiffCell diff_cell(const Diff *diff, const Change *change, const Metric *metrics, size_t column)
{
    const Metric *metric = column < FIRST_COLUMNS ? metrics : &metrics[column - FIRST_COLUMNS + 1];
    const Cost delta = change_delta(change, metric), old = change_value(change, metric, SIDE_OLD);
    const Unit unit = diff->unit;
    DiffCell cell = {"."};
    if (column == COLUMN_OLD || column == COLUMN_NEW) {
        const Side side = column == COLUMN_OLD ? SIDE_OLD : SIDE_NEW;
        if (change->costs[side] != NULL)
            snprintf(cell.text, sizeof cell.text, "%s",
                     unit_text(unit, change_value(change, metric, side)).text);
    } else if (column != COLUMN_PERCENT) {
        if (delta != 0)
            snprintf(cell.text, sizeof cell.text, "%s%s%s",
                     change->estimated || metric->formula.estimate ? "~" : "", delta > 0 ? "+" : "",
                     unit_text(unit, delta).text);
    } else if (change->costs[SIDE_OLD] == NULL || change->costs[SIDE_NEW] == NULL) {
        snprintf(cell.text, sizeof cell.text, "%s", change_status(change));
    } else if (delta != 0 && old > 0) {
        snprintf(cell.text, sizeof cell.text, "%+.2f%%", 100.0 * (double)delta / (double)old);
    }
    return cell;
}

static void write_name(const Writer *writer, const char *name)
{
    if (writer->markdown)
        markdown_write_code(writer->out, name);
    else
        text_write(writer->out, name, SYNTAX_PLAIN);
}

static void start_cell(const Writer *writer, size_t column, const char *text)
{
    if (writer->markdown)
        fputs(column == 0 ? "| " : " | ", writer->out);
    else
        fprintf(writer->out, "%*s", 2 + writer->widths[column] - (int)strlen(text), "");
}

static void end_row(const Writer *writer)
{
    fputs(writer->markdown ? " |\n" : "\n", writer->out);
}

static void fit(Writer *writer, const Change *change, const Metric *metrics)
{
    for (size_t column = 0; column < writer->column_count; column++) {
        const int width =
            (int)strlen(diff_cell(writer->report->diff, change, metrics, column).text);
        if (width > writer->widths[column])
            writer->widths[column] = width;
    }
}

/* `metrics` is NULL where each row has its own. */
static void write_heading(Writer *writer, const char *title, const Metric *metrics,
                          const char *subject)
{
    const char *const first[FIRST_COLUMNS] = {"Old", "New",
                                              metrics != NULL ? metrics->name : "Change", "%"};
    fprintf(writer->out, writer->markdown ? "\n### %s\n\n" : "\n%s\n", title);
    for (size_t column = 0; column < writer->column_count; column++) {
        const bool named = metrics != NULL && (column >= FIRST_COLUMNS || column == COLUMN_CHANGE);
        const char *text = named && column >= FIRST_COLUMNS
                               ? metrics[column - FIRST_COLUMNS + 1].name
                               : first[column % FIRST_COLUMNS];
        char *label = memory_printf("%s%s", named ? "+/-" : "", text);
        if ((int)strlen(label) > writer->widths[column])
            writer->widths[column] = (int)strlen(label);
        start_cell(writer, column, label);
        if (named)
            write_name(writer, label);
        else
            fputs(label, writer->out);
        free(label);
    }
    start_cell(writer, writer->column_count, "");
    fputs(subject, writer->out);
    end_row(writer);
    if (!writer->markdown)
        return;
    for (size_t column = 0; column < writer->column_count; column++)
        fputs("|--:", writer->out);
    fputs("|:--|\n", writer->out);
}

/* Leaves the last cell open. */
static void write_figures(const Writer *writer, const Change *change, const Metric *metrics)
{
    for (size_t column = 0; column < writer->column_count; column++) {
        const DiffCell cell = diff_cell(writer->report->diff, change, metrics, column);
        start_cell(writer, column, cell.text);
        fputs(cell.text, writer->out);
    }
    start_cell(writer, writer->column_count, "");
}

/* An own line has no function beside it to tell files of one name apart. */
static const char *file_label(const Writer *writer, ChangeKind kind, const char *path)
{
    StringId id;
    return kind == CHANGES_OWN_LINES && interner_find(&writer->own_paths, path, &id)
               ? interner_text(&writer->own_endings, id)
               : text_base_name(path);
}

static void write_subject(const Writer *writer, ChangeKind kind, const Change *change)
{
    const Profile *rows = &writer->report->diff->pairing.rows;
    const Function *function = profile_function(rows, change->function);
    const uint32_t old = change->lines[SIDE_OLD], new = change->lines[SIDE_NEW];
    if (kind == CHANGES_DATA && old == 0 && new == 0) {
        write_name(writer, profile_text(rows, function->name));
        return;
    }
    if (kind == CHANGES_LINES || kind == CHANGES_OWN_LINES || kind == CHANGES_DATA) {
        char *place =
            memory_printf("%s:%u", file_label(writer, kind, profile_text(rows, change->file)),
                          new != 0 ? new : old);
        write_name(writer, place);
        free(place);
        if (old != 0 && new != 0 && old != new)
            fprintf(writer->out, " (was %u)", old);
        if (kind != CHANGES_LINES)
            return;
        fputs(" in ", writer->out);
    }
    write_name(writer, profile_text(rows, function->name));
    if (kind == CHANGES_CALLS) {
        fputs(" -> ", writer->out);
        function = profile_function(rows, change->callee);
        write_name(writer, profile_text(rows, function->name));
    }
    if (kind != CHANGES_LINES && !writer->is_of_baselines) {
        const StringId home =
            same_string(function->file, UNKNOWN_NAME) ? function->object : function->file;
        fputs("  (", writer->out);
        write_name(writer, text_base_name(profile_text(rows, home)));
        fputc(')', writer->out);
    }
}

/* Only for a notable part of the whole change, since a few cycles move with every edit. */
static void write_causes(const Writer *writer, const Change *change)
{
    const Diff *diff = writer->report->diff;
    const Metric *first = writer->report->shown.items;
    if (!diff->cycles.has_stalls || first->formula.step_count > 0 ||
        first->event != diff->cycles.events[CYCLE_CYCLES])
        return;
    const uint64_t size = cost_size(change_delta(change, first));
    if (size == 0 || (WideCost)100 * size <
                         (WideCost)NOTABLE_PERCENT * cost_size(change_delta(&diff->totals, first)))
        return;
    if (writer->markdown) {
        fputs("<br>", writer->out);
    } else {
        fputc('\n', writer->out);
        for (size_t column = 0; column <= writer->column_count; column++)
            start_cell(writer, column, "");
        fputs("  ^ ", writer->out);
    }
    const Cost *new = change->costs[SIDE_NEW];
    CycleRemark why = cycle_change_parts(&diff->cycles, diff->unit, change->costs[SIDE_OLD], new);
    if (new != NULL)
        cycle_remark_add_verdict(&why, &diff->cycles, new);
    fputs(why.text, writer->out);
}

static void write_section(Writer writer, ChangeKind kind)
{
    const DiffReport *report = writer.report;
    const ChangeList *list = &report->diff->changes[kind];
    const MetricList *metrics = diff_metrics(kind, &report->shown);
    const size_t count = list->count < report->max_rows ? list->count : report->max_rows;
    const ChangeKind explained =
        report->diff->changes[CHANGES_OWN_LINES].count > 0 ? CHANGES_OWN_LINES : CHANGES_SELF;
    writer.column_count = FIRST_COLUMNS + metrics->count - 1;
    for (size_t i = 0; i < count; i++)
        fit(&writer, &list->items[i], metrics->items);
    write_heading(&writer, sections[kind].title, metrics->items, sections[kind].subject);
    for (size_t i = 0; i < count; i++) {
        write_figures(&writer, &list->items[i], metrics->items);
        write_subject(&writer, kind, &list->items[i]);
        if (kind == explained)
            write_causes(&writer, &list->items[i]);
        end_row(&writer);
    }
    if (count < list->count)
        fprintf(writer.out, "%s%zu more. --max-rows=0 shows all.\n", writer.markdown ? "\n" : "  ",
                list->count - count);
}

static void write_totals(Writer writer)
{
    const Change *totals = &writer.report->diff->totals;
    const MetricList *shown = &writer.report->shown;
    writer.column_count = FIRST_COLUMNS;
    for (size_t i = 0; i < shown->count; i++)
        fit(&writer, totals, &shown->items[i]);
    write_heading(&writer, "Totals", NULL, "Event");
    for (size_t i = 0; i < shown->count; i++) {
        write_figures(&writer, totals, &shown->items[i]);
        write_name(&writer, shown->items[i].name);
        end_row(&writer);
    }
}

static void write_cycle_totals(const Writer *writer)
{
    const Diff *diff = writer->report->diff;
    if (!diff->cycles.has_stalls)
        return;
    const char *start = writer->markdown ? "- " : "  ";
    fputc('\n', writer->out);
    const CycleRemark against = diff_cycles_against_ir(diff);
    if (*against.text != '\0')
        fprintf(writer->out, "%s%s.\n", start, against.text);
    const CycleRemark parts = cycle_change_parts(
        &diff->cycles, diff->unit, diff->totals.costs[SIDE_OLD], diff->totals.costs[SIDE_NEW]);
    if (*parts.text != '\0')
        fprintf(writer->out, "%sWhat moved Cycles most: %s.\n", start, parts.text);
    MetricList ipc;
    Error lacking;
    if (metric_list_parse(&diff->pairing.rows, "IPC", &ipc, &lacking))
        fprintf(writer->out, "%sIPC: %s -> %s.\n", start,
                metric_text(ipc.items, change_value(&diff->totals, ipc.items, SIDE_OLD)).text,
                metric_text(ipc.items, change_value(&diff->totals, ipc.items, SIDE_NEW)).text);
    fprintf(writer->out, "%sCycles is a model's estimate, not a measurement.\n", start);
}

static void write_note(const Writer *writer, Side side, const char *label, const char *const *texts,
                       size_t count)
{
    if (count == 0)
        return;
    fprintf(writer->out, "%s%s %s:", writer->markdown ? "- " : "", side == SIDE_OLD ? "Old" : "New",
            label);
    for (size_t i = 0; i < count; i++) {
        fputc(' ', writer->out);
        write_name(writer, texts[i]);
    }
    fputc('\n', writer->out);
}

static void write_notes(const Writer *writer, Side side)
{
    const Diff *diff = writer->report->diff;
    if (!writer->is_of_baselines)
        write_note(writer, side, "profile", &writer->report->paths[side], 1);
    write_note(writer, side, "events that the other lacks", diff->lone_events[side].items,
               diff->lone_events[side].count);
    for (size_t i = 0; i < diff->lone_settings[side].count; i++)
        write_note(writer, side, "setting that differs", &diff->lone_settings[side].items[i], 1);
    for (size_t i = 0; i < diff->warnings[side].count; i++)
        write_note(writer, side, "warning", &diff->warnings[side].items[i], 1);
}

static void name_own_files(Writer *writer)
{
    const Diff *diff = writer->report->diff;
    for (Side side = 0; side < SIDES; side++) {
        for (uint32_t row = 0; row < diff->own_lines[side].count; row++) {
            const Line *line = table_key(&diff->own_lines[side], row);
            interner_add_text(&writer->own_paths, profile_text(&diff->pairing.rows, line->file));
        }
    }
    writer->own_endings = path_endings_make(&writer->own_paths);
}

static void write_report(Writer writer)
{
    name_own_files(&writer);
    write_notes(&writer, SIDE_OLD);
    write_notes(&writer, SIDE_NEW);
    write_totals(writer);
    write_cycle_totals(&writer);
    bool changed = false;
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++) {
        if (writer.report->diff->changes[kind].count > 0) {
            write_section(writer, kind);
            changed = true;
        }
    }
    if (!changed)
        fputs("\nNo function, line or call count changed in these events.\n", writer.out);
    interner_free(&writer.own_paths);
    interner_free(&writer.own_endings);
}

void render_diff_text(FILE *out, const DiffReport *report)
{
    write_report((Writer){.out = out, .report = report});
}

void render_diff_markdown(FILE *out, const DiffReport *report)
{
    write_report((Writer){.out = out, .report = report, .markdown = true});
}

static void write_benchmarks(Writer writer, const BenchmarkDiff *benchmarks, size_t count)
{
    writer.is_of_baselines = true;
    for (size_t i = 0; i < count; i++) {
        const char *status = benchmark_diff_status(&benchmarks[i]);
        fprintf(writer.out, "%s%sBenchmark ", i > 0 ? "\n" : "", writer.markdown ? "## " : "");
        write_name(&writer, benchmarks[i].name);
        if (status != NULL)
            fprintf(writer.out, ": %s\n", status);
        else
            fprintf(writer.out, "%s\n", unit_suffix(benchmarks[i].report.diff->unit, ""));
        writer.report = &benchmarks[i].report;
        if (status == NULL)
            write_report(writer);
    }
}

void render_benchmarks_text(FILE *out, const BenchmarkDiff *benchmarks, size_t count)
{
    write_benchmarks((Writer){.out = out}, benchmarks, count);
}

void render_benchmarks_markdown(FILE *out, const BenchmarkDiff *benchmarks, size_t count)
{
    write_benchmarks((Writer){.out = out, .markdown = true}, benchmarks, count);
}
