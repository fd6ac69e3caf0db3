/* The course of every command that reads profiles: shared options, read, analyse, write. */
#ifndef ANNOTATE_CLI_REPORT_H
#define ANNOTATE_CLI_REPORT_H

#include "analysis/summary.h"
#include "cli/options.h"

#include <stdio.h>

/* What the shared options and the file names ask for. */
typedef struct {
    char **paths; /* NULL-terminated, and not empty */
    const char *output;
    Filter filter;
    Globs definitions; /* NAME=FORMULA */
} Report;

typedef bool ReportWriter(FILE *out, const Summary *summary, const void *settings, Error *error);

/* Parses the command's own options and the shared ones. Exits as options_parse does. */
Report report_parse(const Command *command, const Option *options, int argc, char **argv);

/* Adds the profiles to one that has the filter's Detail, and expands inlines if asked. */
bool report_read(const Report *report, Profile *profile, Error *error);

/* Says what the filters could not do exactly. */
void report_warn(const Summary *summary);

/* Reads a sampled profile through the summary's filter, and writes the table of --time. */
bool report_write_time(FILE *out, const Summary *summary, const char *path, double threshold,
                       Error *error);

/* Reads the profile of a --base option, under the report's filters. Free both even after an error.
 */
bool report_read_base(const Report *report, const char *path, unsigned detail, Profile *profile,
                      Summary *summary, Error *error);

/* Reads the profiles with the given Detail and calls the writer. Returns the exit status. */
int report_run(const Report *report, unsigned detail, ReportWriter *write, const void *settings);

#endif
