/* Runs programs side by side, each in a process group of its own and under a time limit. */
#ifndef ANNOTATE_RUN_JOBS_H
#define ANNOTATE_RUN_JOBS_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    const char **argv;      /* NULL-terminated */
    const char *const *env; /* NAME=VALUE, on top of ours */
    size_t env_count;
    const char *folder; /* to run in */
    const char *input;  /* the file for stdin */
    char *output;       /* a new file for stdout and stderr */
    uint32_t seconds;   /* 0 for no limit */

    pid_t pid;
    int status; /* of the first process, as waitpid gives it */
    int cause;  /* the errno if there was no process */
    bool timed_out;
} Job;

typedef void JobEnded(size_t index, void *context);

/* A job ends when its whole group has. Returns 0, or the signal that told us to stop, in which case
 * the running jobs have been killed. */
int jobs_run(Job *jobs, size_t count, size_t at_once, JobEnded *ended, void *context);

#endif
