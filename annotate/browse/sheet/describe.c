#include "browse/sheet/describe.h"

#include "analysis/summary/bottleneck.h"
#include "render/text/terminal.h"

void describe_function(FILE *out, const Sheet *sheet, Subject subject)
{
    if (subject.function_after != 0)
        text_write(out, profile_function_name(sheet_profile(sheet), subject_function(subject)),
                   SYNTAX_PLAIN);
}

void describe_place(FILE *out, const Sheet *sheet, Subject subject)
{
    const Profile *profile = sheet_profile(sheet);
    StringId place = subject.file;
    if (same_string(place, UNKNOWN_NAME) && subject.function_after != 0) {
        const Function *function = profile_function(profile, subject_function(subject));
        place = same_string(function->file, UNKNOWN_NAME) ? function->object : function->file;
    }
    if (!same_string(place, UNKNOWN_NAME))
        text_write(out, profile_text(profile, place), SYNTAX_PLAIN);
    if (subject.line != 0)
        fprintf(out, ":%u", subject.line);
}

void describe_source(FILE *out, const Sheet *sheet, Subject subject)
{
    if (subject.line == 0)
        return;
    bool newer = false;
    const char *text =
        source_cache_line(&sheet->request.figures->session->sources,
                          profile_text(sheet_profile(sheet), subject.file), subject.line, &newer);
    terminal_ink(out, INK_FAINT);
    fputs(newer ? "  (edited since) " : "  ", out);
    render_source_text(out, text);
    terminal_ink(out, INK_PLAIN);
}

void describe_verdict(FILE *out, const Sheet *sheet, const Row *row)
{
    const Profile *profile = sheet_profile(sheet);
    const CycleColumns cycles = cycle_columns_find(profile);
    Metric ipc;
    Error lacking;
    if (row->costs == NULL || !cycles.has_stalls || row->costs[cycles.events[CYCLE_CYCLES]] <= 0 ||
        !metric_find_any(profile, "IPC", &ipc, &lacking))
        return;
    const Bottleneck verdict = bottleneck_judge(&cycles, row->costs);
    terminal_ink(out, INK_WARM);
    fprintf(out, "IPC %s%s%s", metric_text(&ipc, metric_value(&ipc, row->costs)).text,
            verdict.cause != NULL ? ": " : "", verdict.text);
    terminal_ink(out, INK_PLAIN);
}

/* `separator` is empty before the first. */
static void start_item(FILE *out, const char **separator, const char *kind)
{
    fprintf(out, "%s%s ", *separator, kind);
    *separator = ", ";
}

static void describe_globs(FILE *out, const char **separator, const char *kind, const Globs *globs)
{
    for (size_t i = 0; i < globs->count; i++) {
        start_item(out, separator, kind);
        if (globs->exact >> i & 1)
            terminal_function_name(out, globs->items[i]);
        else
            text_write(out, globs->items[i], SYNTAX_PLAIN);
    }
}

void describe_filter(FILE *out, const Filter *filter)
{
    const char *separator = "";
    if (filter->part != 0) {
        start_item(out, &separator, "part");
        fprintf(out, "%u", filter->part);
    }
    describe_globs(out, &separator, "thread",
                   &(Globs){{filter->thread}, filter->thread != NULL, 0});
    describe_globs(out, &separator, "region",
                   &(Globs){{filter->region}, filter->region != NULL, 0});
    describe_globs(out, &separator, "focus", &filter->focus);
    describe_globs(out, &separator, "ignore", &filter->ignore);
    describe_globs(out, &separator, "hide", &filter->hide);
    describe_globs(out, &separator, "fold", &filter->fold);
}
