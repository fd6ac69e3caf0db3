/* The one way to run another program: with an argument vector, never through a shell. */
#ifndef ANNOTATE_BASE_PROCESS_H
#define ANNOTATE_BASE_PROCESS_H

#include "base/error.h"

#include <sys/types.h>

enum {
    PROCESS_INHERIT = -1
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

#endif
