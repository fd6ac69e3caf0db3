/* The course of every command that reads profiles: shared options, read, analyse, write. */
#ifndef ANNOTATE_CLI_REPORT_H
#define ANNOTATE_CLI_REPORT_H

#include "analysis/summary/summary.h"
#include "cli/options.h"

#include <stdio.h>

/* Why a format is not written to a terminal. */
#define BINARY_OUTPUT_TEXT "%s is a binary format. Name a file with -o."

/* What the shared options and the file names ask for. */
typedef struct {
    char **paths; /* NULL-terminated, and not empty */
    const char *output;
    Filter filter;
    Globs definitions; /* NAME=FORMULA */

    /* The command sets these. */
    const char *base;      /* the profile to compare with, or NULL */
    bool wants_own_frames; /* sets `inlines` and `short_names` if library_calls_apply */
    bool wants_inlines;    /* likewise, but only `inlines` */
    bool warns_on_stderr;  /* the output is for programs, so nobody would read warnings there */
    bool adds_filters;     /* it runs further queries, with exact names of functions */
} Report;

/* `base` is NULL unless the report has one. */
typedef bool ReportWriter(FILE *out, const Summary *summary, const Summary *base,
                          const void *settings, Error *error);

/* Parses the command's own options and the shared ones. Exits as options_parse does. */
Report report_parse(const Command *command, const Option *options, int argc, char **argv);

/* What follows the last dot in the name of the output, or NULL. */
const char *report_extension(const Report *report);

/* Gives the profile the formulas of --define. */
bool report_define(const Report *report, Profile *profile, Error *error);

/* Says what the filters could not do exactly. */
void report_warn(const Summary *summary);
void report_warn_notes(const Profile *profile, NoteKind kind);

/* A profile and its summary. It starts zeroed and must not move. Free it even after an error. */
typedef struct {
    Profile profile;
    Summary summary;
} Loaded;

/* Reads one file under the report's filters and definitions. */
bool report_load(const Report *report, const char *path, unsigned detail, Loaded *loaded,
                 Error *error);

void loaded_free(Loaded *loaded);

/* Reads the profiles with the given Detail and calls the writer. Returns the exit status. */
int report_run(const Report *report, unsigned detail, ReportWriter *write, const void *settings);

#endif
