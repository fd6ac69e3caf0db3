/* Runs benchmarks under the tool, side by side, and reads what they leave.
 *
 * Each run has a private folder, in which every process leaves log.PID when it starts and
 * profile.PID when it ends. A log without a profile is a process that was not measured. */
#ifndef ANNOTATE_RUN_TOOL_RUNS_H
#define ANNOTATE_RUN_TOOL_RUNS_H

#include "model/profile.h"
#include "model/suite.h"
#include "run/jobs.h"

/* It and its files last until the callback returns. */
typedef struct {
    size_t index; /* in the list */
    const Benchmark *benchmark;
    const Job *job;
    const char *folder;
} ToolRun;

typedef ARRAY(const Benchmark *) BenchmarkList;
typedef void ToolRunEnded(const ToolRun *run, void *context);

/* False if there is no room to run in, or after a fatal signal, which is raised again. */
bool tool_runs_execute(Suite *suite, const BenchmarkList *list, size_t at_once, ToolRunEnded *ended,
                       void *context, Error *error);

/* Whether the disk still has room, and the program ended in time with the expected status. */
bool tool_run_ended_well(const ToolRun *run, Error *error);

/* Sets *is_last if the profile holds the end of its process. */
typedef bool ProfileTaker(const Profile *profile, bool *is_last, void *context, Error *error);

/* Reads each profile with this detail. False also if some process left none. */
bool tool_run_read(const ToolRun *run, unsigned detail, ProfileTaker *take, void *context,
                   Error *error);

/* The end of the program's output and of Valgrind's, or NULL. The caller frees it. */
char *tool_run_log(const ToolRun *run);

#endif
