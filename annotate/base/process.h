/* The one way to run another program: with an argument vector, never through a shell. */
#ifndef ANNOTATE_BASE_PROCESS_H
#define ANNOTATE_BASE_PROCESS_H

#include "base/error.h"

#include <sys/types.h>

enum {
    PROCESS_INHERIT = -1,
    PROCESS_STILL_RUNS = -1 /* no status of waitpid */
};

typedef struct {
    const char *name;
    pid_t pid;
    int channel;
} Process;

/* Makes the process but holds it back, so that the caller can use its pid first. argv[0] is looked
 * up in PATH. `input` and `output` are descriptors for its stdin and stdout, or PROCESS_INHERIT. */
bool process_create(Process *process, const char *const *argv, int input, int output, Error *error);

/* Lets it run to its end, passing on the signals that are sent to us meanwhile, and gives its
 * status as waitpid does. False if the program could not be started. */
bool process_run(Process *process, int *status, Error *error);

typedef struct {
    uid_t uid;
    gid_t gid;
} User;

/* For a program that must never be cut short. It runs in a session of its own, which the terminal's
 * signals do not reach, with these descriptors for its stdout and stderr. Only root can name
 * another user. Returns its status, and if it cannot be started says so in `messages`. If it takes
 * longer than the seconds, it is left to itself and the status is PROCESS_STILL_RUNS. */
int process_run_apart(const char *const *argv, User user, int output, int messages, double seconds);

#endif
