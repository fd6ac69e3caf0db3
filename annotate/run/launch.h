/* Runs a program under the Valgrind tool. */
#ifndef ANNOTATE_RUN_LAUNCH_H
#define ANNOTATE_RUN_LAUNCH_H

#include "base/error.h"
#include "base/memory.h"
#include "cgprof_config.h"

#define TOOL_NAME "cgprof-" CGPROF_PLATFORM

typedef struct {
    TextList options;        /* for the tool and Valgrind */
    const char *file_format; /* the profile's name, in the syntax of --cgprof-out-file */
    char *const *program;    /* with its arguments, NULL-terminated */
    Warn *warn;
} Launch;

typedef struct {
    int status;          /* as waitpid gives it */
    char *profile;       /* the main process's file; the caller frees it */
    bool profile_is_new; /* this run wrote it, and its other parts, whole */
} LaunchResult;

/* The file_format for a name in which no % is special, or only %p. The caller frees it. */
char *launch_file_format(const char *name, bool expands_pid);

/* Points VALGRIND_LIB at the tool. launch_run does this itself. */
bool launch_find_tool(Warn *warn, Error *error);

/* False if nothing was run. */
bool launch_run(const Launch *launch, LaunchResult *result, Error *error);

#endif
