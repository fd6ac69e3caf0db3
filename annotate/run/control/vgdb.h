/* Sends monitor commands to a target through Valgrind's vgdb.
 *
 * A busy target finds them itself. One that waits in a system call is woken by ptrace; where that
 * is refused, they get through only if it wakes within the time-out. vgdb sends nothing until the
 * target listens, so a command that has timed out is never carried out later. */
#ifndef ANNOTATE_RUN_CONTROL_VGDB_H
#define ANNOTATE_RUN_CONTROL_VGDB_H

#include "run/control/targets.h"

typedef struct {
    Target target;
    double timeout; /* in seconds, for the target to start listening */
} Connection;

/* The program does not run between the commands of the NULL-terminated list. Returns all their
 * answers as one text, which the caller frees, or NULL after an error. */
char *vgdb_send(const Connection *connection, const char *const *commands, Error *error);

/* What follows the prefix in the first line that starts with it, or NULL. */
const char *answer_find(const char *answer, const char *prefix);

#endif
