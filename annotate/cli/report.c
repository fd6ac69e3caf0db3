/* From file names to a written report. Options that all reports share are added here. */
#include "cli/report.h"

#include "analysis/filter/frames.h"
#include "analysis/filter/query.h"
#include "analysis/summary/load.h"
#include "analysis/trees/library_calls.h"
#include "base/output.h"
#include "base/text.h"
#include "cli/progress.h"
#include "cli/training.h"
#include "model/architecture.h"
#include "model/cycle_model.h"
#include "model/formula.h"

#include <stdlib.h>
#include <string.h>

static bool option_globs(const char *text, void *target, Error *error)
{
    Globs *globs = target;
    if (globs->count == MAX_GLOBS)
        return FAIL(error, "it can be given at most %d times", MAX_GLOBS);
    globs->items[globs->count++] = text;
    return true;
}

Report report_parse(const Command *command, const Option *options, int argc, char **argv)
{
    Report report = {0};
    const Option shared[] = {
        {"part", 0, "N", option_ordinal, &report.filter.part, "use only the Nth part read [all]"},
        {"region", 0, "GLOB", option_text, &report.filter.region,
         "use only these named regions [all]"},
        {"thread", 0, "N|GLOB", option_text, &report.filter.thread,
         "use only these threads, by number or name [all]"},
        {"focus", 0, "GLOB", option_globs, &report.filter.focus,
         "keep only paths through these functions; repeatable"},
        {"ignore", 0, "GLOB", option_globs, &report.filter.ignore,
         "drop paths through these functions; repeatable"},
        {"hide", 0, "GLOB", option_globs, &report.filter.hide,
         "charge these functions to their callers; repeatable"},
        {"fold", 0, "GLOB", option_globs, &report.filter.fold,
         "show each of these libraries as one row; repeatable"},
        {"own", 0, "GLOB", option_globs, &report.filter.own,
         "these files or folders are your code; repeatable"},
        {"library", 0, "GLOB", option_globs, &report.filter.library,
         "these are not your code; repeatable"},
        {"short-names", 0, NULL, option_yes_no, &report.filter.short_names,
         "drop parameters, template arguments and hashes"},
        {"define", 0, "NAME=FORMULA", option_globs, &report.definitions,
         "derive an event from others; repeatable"},
        {"inlines", 0, NULL, option_yes_no, &report.filter.inlines,
         "show inlined functions as frames of their own"},
        {"output", 'o', "FILE", option_text, &report.output, "write to FILE [standard output]"},
        {0},
    };
    report.paths = options_parse(command, (const Option *[]){options, shared, NULL}, argc, argv);
    static char *found[2];
    if (report.paths[0] == NULL && training_folder() != NULL)
        report.paths = training_profiles(command);
    if (report.paths[0] == NULL && command->find_profile != NULL) {
        found[0] = command->find_profile();
        report.paths = found;
    }
    if (report.paths[0] == NULL)
        options_refuse(command, "name a profile to read. 'cgprof run PROGRAM' makes one.");
    for (char **path = report.paths; *path != NULL; path++)
        options_protect(command, report.output, "profile", *path);
    return report;
}

const char *report_extension(const Report *report)
{
    const char *dot =
        output_is_stdout(report->output) ? NULL : strrchr(text_base_name(report->output), '.');
    return dot != NULL ? dot + 1 : NULL;
}

static bool define(Profile *profile, const char *definition, Error *error)
{
    const char *name = formula_define(profile, definition);
    if (name == NULL)
        return FAIL(error, "--define: '%s' is not of the form NAME=FORMULA", definition);
    if (profile_find_event(profile, name) != NO_EVENT)
        return FAIL(error, "--define: the profile already has an event %s", name);
    Formula formula;
    return formula_compile(profile, name, &formula, error);
}

bool report_define(const Report *report, Profile *profile, Error *error)
{
    for (size_t i = 0; i < report->definitions.count; i++)
        if (!define(profile, report->definitions.items[i], error))
            return false;
    return true;
}

void report_warn_notes(const Profile *profile, NoteKind kind)
{
    uint32_t cursor = 0;
    for (const char *text; (text = profile_next_note(profile, kind, &cursor)) != NULL;)
        command_warn(text);
}

/* Sets `filter` to the report's, with the defaults that depend on the profile. */
static bool read_all(const Report *report, Profile *profile, Filter *filter, Error *error)
{
    progress_enable();
    if (!load_profiles(profile, report->paths, error))
        return false;
    *filter = report->filter;
    if ((report->wants_own_frames || report->wants_inlines) &&
        library_calls_apply(profile, filter)) {
        filter->inlines = true;
        filter->short_names |= report->wants_own_frames;
    }
    if (!query_prepare(profile, filter, error))
        return false;
    if (report->adds_filters)
        frames_allow_exact_names(profile);
    report_warn_notes(profile, NOTE_DOUBT);
    if (report->warns_on_stderr)
        report_warn_notes(profile, NOTE_WARNING);
    return report_define(report, profile, error);
}

void report_warn(const Summary *summary)
{
    Interner warnings = {0};
    query_add_warnings(&warnings, summary);
    for (size_t i = 0; i < warnings.strings.count; i++)
        command_warn(warnings.strings.items[i]);
    interner_free(&warnings);
}

bool report_load(const Report *report, const char *path, unsigned detail, Loaded *loaded,
                 Error *error)
{
    Report one = *report;
    one.paths = (char *[]){(char *)path, NULL};
    profile_init(&loaded->profile, detail | filter_detail(&report->filter));
    Filter filter;
    if (!read_all(&one, &loaded->profile, &filter, error))
        return false;
    if (query_run(&loaded->summary, &loaded->profile, &filter, error))
        return true;
    error_prefix(error, "%s", path);
    return false;
}

/* The writers repeat the warnings of one profile, so it takes on those of its base. */
static bool load_base(const Report *report, unsigned detail, Loaded *base, Profile *profile,
                      Error *error)
{
    if (!report_load(report, report->base, detail, base, error)) {
        error_prefix(error, "--base");
        return false;
    }
    uint32_t cursor = 0;
    for (const char *text;
         (text = profile_next_note(&base->profile, NOTE_WARNING, &cursor)) != NULL;) {
        char *warning = memory_printf("in the base, %s", text);
        profile_add_note(profile, NOTE_WARNING, warning);
        free(warning);
    }
    Error differs;
    if (!architectures_comparable(&base->profile, profile, &differs) ||
        !cycle_models_comparable(&base->profile, profile, &differs))
        profile_add_note(profile, NOTE_WARNING, differs.text);
    return true;
}

void loaded_free(Loaded *loaded)
{
    summary_free(&loaded->summary);
    profile_free(&loaded->profile);
}

static bool write_output(const Report *report, const Summary *summary, const Summary *base,
                         ReportWriter *write, const void *settings, Error *error)
{
    if (summary->from_contexts)
        command_warn(FROM_CONTEXTS_TEXT);
    report_warn(summary);
    Output output;
    if (!output_open(&output, report->output, error))
        return false;
    if (write(output.stream, summary, base, settings, error))
        return output_commit(&output, error);
    output_discard(&output);
    return false;
}

int report_run(const Report *report, unsigned detail, ReportWriter *write, const void *settings)
{
    Loaded all = {0}, base = {0};
    Filter filter;
    Error error;
    profile_init(&all.profile, detail | filter_detail(&report->filter));
    const bool ok =
        read_all(report, &all.profile, &filter, &error) &&
        query_run(&all.summary, &all.profile, &filter, &error) &&
        (report->base == NULL || load_base(report, detail, &base, &all.profile, &error)) &&
        write_output(report, &all.summary, report->base != NULL ? &base.summary : NULL, write,
                     settings, &error);
    loaded_free(&base);
    loaded_free(&all);
    return ok ? STATUS_OK : command_fail(&error);
}
