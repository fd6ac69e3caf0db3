/* From file names to a written report. Options that all reports share are added here. */
#include "cli/report.h"

#include "analysis/inlines.h"
#include "base/output.h"
#include "read/read.h"

#include <sys/stat.h>

static bool is_same_file(const char *a, const char *b)
{
    struct stat left, right;
    return stat(a, &left) == 0 && stat(b, &right) == 0 && S_ISREG(left.st_mode) &&
           left.st_dev == right.st_dev && left.st_ino == right.st_ino;
}

static bool check_paths(const Report *report, Error *error)
{
    if (report->paths[0] == NULL)
        return FAIL(error, "name a profile to read. 'cgprof run PROGRAM' makes one.");
    for (char **path = report->paths; *path != NULL; path++)
        if (!output_is_stdout(report->output) && is_same_file(*path, report->output))
            return FAIL(error, "the output would replace the profile %s", *path);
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
        {"inlines", 0, NULL, option_yes_no, &report.filter.inlines,
         "show inlined functions as frames of their own"},
        {"output", 'o', "FILE", option_text, &report.output, "write to FILE [standard output]"},
        {0},
    };
    report.paths = options_parse(command, (const Option *[]){options, shared, NULL}, argc, argv);
    Error error;
    if (!check_paths(&report, &error))
        options_refuse(command, &error);
    return report;
}

bool report_read(const Report *report, Profile *profile, Error *error)
{
    for (char **path = report->paths; *path != NULL; path++)
        if (!read_profile(profile, *path, error))
            return false;
    uint32_t cursor = 0;
    for (const char *doubt; (doubt = profile_next_note(profile, NOTE_DOUBT, &cursor)) != NULL;)
        command_warn(doubt);
    return !report->filter.inlines || inlines_expand(profile) || FAIL(error, COST_OVERFLOW_TEXT);
}

static bool write_output(const Report *report, const Summary *summary, ReportWriter *write,
                         const void *settings, Error *error)
{
    if (summary->from_contexts)
        command_warn(FROM_CONTEXTS_TEXT);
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
