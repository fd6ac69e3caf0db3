/* From file names to a written report. Options that all reports share are added here. */
#include "cli/report.h"

#include "analysis/frames.h"
#include "analysis/inlines.h"
#include "base/output.h"
#include "base/text.h"
#include "cli/progress.h"
#include "cli/training.h"
#include "model/formula.h"
#include "read/read.h"
#include "render/text_time.h"

#include <stdlib.h>
#include <string.h>

static bool check_paths(const Report *report, Error *error)
{
    if (report->paths[0] == NULL)
        return FAIL(error, "name a profile to read. 'cgprof run PROGRAM' makes one.");
    for (char **path = report->paths; *path != NULL; path++)
        if (output_would_replace(report->output, *path))
            return FAIL(error, "the output would replace the profile %s", *path);
    return true;
}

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
    Error error;
    if (!check_paths(&report, &error))
        options_refuse(command, &error);
    return report;
}

static bool define(Profile *profile, const char *definition, Error *error)
{
    const char *name = formula_define(profile, definition);
    if (name == NULL)
        return FAIL(error, "--define: '%s' is not of the form NAME=FORMULA", definition);
    for (size_t event = 0; event < profile->event_count; event++)
        if (strcmp(profile_text(profile, profile->events[event]), name) == 0)
            return FAIL(error, "--define: the profile already has an event %s", name);
    Formula formula;
    return formula_compile(profile, name, &formula, error);
}

static bool define_all(const Report *report, Profile *profile, Error *error)
{
    for (size_t i = 0; i < report->definitions.count; i++)
        if (!define(profile, report->definitions.items[i], error))
            return false;
    return true;
}

bool report_read(const Report *report, Profile *profile, Error *error)
{
    progress_enable();
    for (char **path = report->paths; *path != NULL; path++)
        if (!read_profile(profile, *path, error))
            return false;
    if (report->filter.inlines && !inlines_expand(profile))
        return FAIL(error, COST_OVERFLOW_TEXT);
    frames_prepare(profile, &report->filter);
    uint32_t cursor = 0;
    for (const char *doubt; (doubt = profile_next_note(profile, NOTE_DOUBT, &cursor)) != NULL;)
        command_warn(doubt);
    return define_all(report, profile, error);
}

void report_warn(const Summary *summary)
{
    const Profile *profile = summary->profile;
    if (profile->lacks_contexts &&
        (filter_narrows(&summary->filter) || summary->filter.hide.count > 0))
        command_warn(
            "these filters need calling contexts, which only cgprof's and sampled profiles "
            "have, and not for inlined frames. The filtered figures are estimates from calls.");
    if (summary->unplaced == 0)
        return;
    char *text = memory_printf("the filters could not place up to %s %s of the functions that they "
                               "name: the profile folds "
                               "small callees and recursion.",
                               text_count(summary->unplaced).text,
                               profile_text(profile, profile->events[0]));
    command_warn(text);
    free(text);
}

bool report_write_time(FILE *out, const Summary *summary, const char *path, double threshold,
                       Error *error)
{
    Report report = {.paths = (char *[]){(char *)path, NULL}, .filter = summary->filter};
    if (report.filter.part != 0 || report.filter.region != NULL || report.filter.thread != NULL)
        return FAIL(error, "--time cannot follow --part, --region or --thread into another run");
    Profile profile;
    Summary sampled = {0};
    profile_init(&profile, filter_detail(&report.filter));
    const bool ok = report_read(&report, &profile, error) &&
                    summary_build(&sampled, &profile, &report.filter, error);
    if (ok)
        render_time(out, summary, &sampled, threshold);
    summary_free(&sampled);
    profile_free(&profile);
    return ok;
}

bool report_read_base(const Report *report, const char *path, unsigned detail, Profile *profile,
                      Summary *summary, Error *error)
{
    Report base = *report;
    base.paths = (char *[]){(char *)path, NULL};
    profile_init(profile, detail | filter_detail(&report->filter));
    if (check_paths(&base, error) && report_read(&base, profile, error) &&
        summary_build(summary, profile, &report->filter, error))
        return true;
    error_prefix(error, "--base");
    return false;
}

static bool write_output(const Report *report, const Summary *summary, ReportWriter *write,
                         const void *settings, Error *error)
{
    if (summary->from_contexts)
        command_warn(FROM_CONTEXTS_TEXT);
    report_warn(summary);
    Output output;
    if (!output_open(&output, report->output, error))
        return false;
    if (write(output.stream, summary, settings, error))
        return output_commit(&output, error);
    output_discard(&output);
    return false;
}

int report_run(const Report *report, unsigned detail, ReportWriter *write, const void *settings)
{
    Profile profile;
    Summary summary = {0};
    Error error;
    profile_init(&profile, detail | filter_detail(&report->filter));
    const bool ok = report_read(report, &profile, &error) &&
                    summary_build(&summary, &profile, &report->filter, &error) &&
                    write_output(report, &summary, write, settings, &error);
    summary_free(&summary);
    profile_free(&profile);
    return ok ? STATUS_OK : command_fail(&error);
}
