/* The head of the text report. */
#include "analysis/summary/bottleneck.h"
#include "base/text.h"
#include "cgprof_format.h"
#include "render/glossary.h"
#include "render/text/report.h"
#include "render/text/terminal.h"

#include <string.h>
#include <sys/param.h>

enum {
    MAX_REPEATED_NOTES = 8,
    CATEGORY_WIDTH = sizeof "front end" - 1
};

/* What matters only when profiles are compared, is as expected, or stands elsewhere. */
static bool is_routine(const char *description)
{
    static const char *const prefixes[] = {
        CGPROF_DESC_VALGRIND ":",         CGPROF_DESC_ARCHITECTURE ":", CGPROF_DESC_CPU ":",
        CGPROF_DESC_OPTIONS ":",          CGPROF_DESC_UNPINNED ":",     CGPROF_DESC_CYCLE_MODEL ":",
        CGPROF_DESC_END ": exit status 0"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(description, prefixes[i]))
            return true;
    return false;
}

static void write_notes(FILE *out, const Profile *profile, NoteKind kind, const char *label,
                        size_t limit)
{
    uint32_t cursor = 0;
    size_t count = 0;
    for (const char *text; (text = profile_next_note(profile, kind, &cursor)) != NULL;) {
        if (text[strlen(text) - 1] == ':') /* callgrind describes caches that it did not simulate */
            continue;
        if (kind == NOTE_DESCRIPTION && is_routine(text))
            continue;
        if (count++ < limit)
            text_write_line(out, label, text);
    }
    if (count > limit)
        fprintf(out, "%s(and %zu more)\n", label, count - limit);
}

static void write_formula(FILE *out, const Profile *profile, const Formula *formula, int padding)
{
    const char *kind = formula->estimate ? "an estimate" : "derived";
    fprintf(out, "%*s  %s (", padding, "",
            formula->built_in != NULL ? glossary_formula_meaning(profile, formula->built_in)
                                      : kind);
    text_write(out, formula->text, SYNTAX_PLAIN);
    fputc(')', out);
}

static void write_globs(FILE *out, const char *label, const Globs *globs)
{
    for (size_t i = 0; i < globs->count; i++)
        text_write_line(out, label, globs->items[i]);
}

static void write_totals(FILE *out, const TextReport *report)
{
    const Profile *profile = report->summary->profile;
    const MetricList *shown = &report->shown;
    int count_width = 0, name_width = 0;
    for (size_t i = 0; i < shown->count; i++) {
        const Cost total = metric_value(&shown->items[i], report->summary->totals);
        count_width = MAX(count_width, (int)strlen(metric_text(&shown->items[i], total).text));
        name_width = MAX(name_width, (int)strlen(shown->items[i].name));
    }
    terminal_heading(out, "Totals", "");
    for (size_t i = 0; i < shown->count; i++) {
        const Metric *metric = &shown->items[i];
        const NumberText total = metric_text(metric, metric_value(metric, report->summary->totals));
        fprintf(out, "%*s%s  ", 1 + count_width - (int)strlen(total.text),
                metric->formula.estimate ? "~" : "", total.text);
        text_write(out, metric->name, SYNTAX_PLAIN);
        const int padding = name_width - (int)strlen(metric->name);
        const char *meaning = glossary_meaning(profile, metric->name);
        if (metric->formula.step_count > 0)
            write_formula(out, profile, &metric->formula, padding);
        else if (*meaning != '\0')
            fprintf(out, "%*s  %s", padding, "", meaning);
        fputc('\n', out);
    }
}

/* The causes that hold a part of a kind of stall worth naming, largest first. */
static void write_causes(FILE *out, const CycleColumns *columns, const Category *category,
                         const Cost *totals)
{
    const Cost cycles = totals[columns->events[CYCLE_CYCLES]];
    const CauseList causes = category_causes(columns, category, totals);
    for (size_t i = 0; i < causes.count; i++) {
        fprintf(out, "%s%s %s", i == 0 ? "  " : ", ", causes.items[i]->noun,
                text_percent(cause_cycles(columns, causes.items[i], totals), cycles).text);
    }
}

static void write_top_down(FILE *out, const Summary *summary)
{
    const CycleColumns columns = cycle_columns_find(summary->profile);
    const Cost cycles = columns.has_stalls ? summary->totals[columns.events[CYCLE_CYCLES]] : 0;
    if (cycles <= 0)
        return;
    terminal_heading(out, "Where the cycles go", "");
    for (const Category *at = cycle_categories; at < cycle_categories + CATEGORY_COUNT; at++) {
        const bool has_causes = category_causes(&columns, at, summary->totals).count > 0;
        fprintf(out, " %6s  %-*s",
                text_percent(category_cycles(&columns, at, summary->totals), cycles).text,
                has_causes ? CATEGORY_WIDTH : 0, at->name);
        terminal_allow_cut(out);
        terminal_ink(out, INK_FAINT);
        write_causes(out, &columns, at, summary->totals);
        terminal_ink(out, INK_PLAIN);
        fputc('\n', out);
    }
    const char *model = cycle_model_name(summary->profile);
    text_write_line(out, "Cycles is a model's estimate, not a measurement. Core: ",
                    model != NULL ? model : "unknown");
}

static void write_setup(FILE *out, const Profile *profile)
{
    write_notes(out, profile, NOTE_DESCRIPTION, "", MAX_REPEATED_NOTES);
    const bool has_details = cycle_columns_find(profile).has_details;
    fputs("Events:", out);
    for (size_t event = 0; event < profile->event_count; event++) {
        if (has_details && cycle_is_detail(profile_event_name(profile, event)))
            continue;
        fputc(' ', out);
        text_write(out, profile_event_name(profile, event), SYNTAX_PLAIN);
    }
    if (has_details)
        fputs(" (--show=all has the stalls' details too)", out);
    fputc('\n', out);
}

/* That the program failed is no detail. */
static void write_ends(FILE *out, const Profile *profile)
{
    uint32_t cursor = 0;
    for (const char *text; (text = profile_next_note(profile, NOTE_DESCRIPTION, &cursor)) != NULL;)
        if (text_starts_with(text, CGPROF_DESC_END ":") && !is_routine(text))
            text_write_line(out, "", text);
}

void render_setup(FILE *out, const TextReport *report)
{
    terminal_heading(out, "About the run", "");
    write_setup(out, report->summary->profile);
}

void render_overview(FILE *out, const TextReport *report)
{
    const Profile *profile = report->summary->profile;
    write_notes(out, profile, NOTE_COMMAND, "Command: ", MAX_REPEATED_NOTES);
    if (report->setup_last)
        write_ends(out, profile);
    else
        write_setup(out, profile);
    if (profile->part_count > 1)
        fprintf(out, "Parts: %u, summed unless --part picks one\n", profile->part_count);
    const Filter *filter = &report->summary->filter;
    if (filter->region != NULL)
        text_write_line(out, "Only regions: ", filter->region);
    if (filter->thread != NULL)
        text_write_line(out, "Only threads: ", filter->thread);
    write_globs(out, "Only paths through: ", &filter->focus);
    write_globs(out, "No paths through: ", &filter->ignore);
    write_globs(out, "Charged to callers: ", &filter->hide);
    write_globs(out, "Folded: ", &filter->fold);
    if (report->summary->from_contexts)
        text_write_line(out, "Note: ", FROM_CONTEXTS_TEXT);
    write_notes(out, profile, NOTE_WARNING, "Warning: ", SIZE_MAX);
    write_totals(out, report);
    write_top_down(out, report->summary);
}
