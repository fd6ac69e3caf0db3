/* Builds and measures revisions of the user's repository, without touching it.
 *
 * Every revision is built from nothing at one and the same path, the user's own files too, since a
 * path that is compiled in or asked for moves the counts. The path is the same from run to run, so
 * that cached results stay comparable:
 *
 *     $XDG_CACHE_HOME/cgprof/HASH/CACHEDIR.TAG   locked, for one run at a time
 *                                 work/NAME      the checkout, while it is measured
 *                                 results/       see cache.h
 *
 * Fatal signals are held while a checkout exists. What SIGKILL leaves, the next run removes. */
#ifndef ANNOTATE_RUN_REVISIONS_WORKSPACE_H
#define ANNOTATE_RUN_REVISIONS_WORKSPACE_H

#include "run/benchmarks.h"
#include "run/revisions/relocate.h"

#include <time.h>

typedef struct {
    const char *root; /* of the user's work tree; the suite owns the strings */
    const char *tree; /* where revisions are checked out */
    /* The rest is private. */
    Suite *suite;
    const RunPlan *plan;
    const char *work, *results, *description;
    Relocation relocation;
    struct timespec checkout_time;
    int lock;
    bool has_measured_files;
    bool builds_by_key; /* and not by --build */
} Workspace;

typedef struct {
    char *name; /* of a benchmark */
    Error problem;
} Failure;

/* A benchmark that the commit does not have yet has neither a result nor a failure. */
typedef struct {
    Baseline results;
    ARRAY(Failure) failures;
    char *log; /* the end of the output of the build or the first benchmark that failed, or NULL */
    bool is_unbuilt;
} Revision;

/* Points the suite at the checkout, for good. Call workspace_close even after an error. */
bool workspace_open(Workspace *workspace, Suite *suite, const RunPlan *plan, Error *error);
void workspace_close(Workspace *workspace);

/* Measures the user's files as they are now. *log is as for build_run. Commits are from then on
 * measured as their base: only with the benchmarks that their own cgprof.ini has, if any. */
bool workspace_measure_files(Workspace *workspace, Outcomes *outcomes, char **log, Error *error);

/* Measures a commit once, or takes it from the cache. It fills in a zeroed revision, which needs
 * revision_free even after an error. If `is_unbuilt`, the error is that of the build. */
bool workspace_measure_commit(Workspace *workspace, const char *commit, Revision *revision,
                              Error *error);

void revision_free(Revision *revision);

#endif
