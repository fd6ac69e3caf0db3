/* The processes that run under the tool, as /proc shows them. Nothing here disturbs one. */
#ifndef ANNOTATE_RUN_CONTROL_TARGETS_H
#define ANNOTATE_RUN_CONTROL_TARGETS_H

#include "base/memory.h"
#include "base/process.h"

/* In the name of the file that a target shares with vgdb: PREFIX, this, PID-by-USER-on-HOST. */
#define TARGET_CHANNEL_MARK "-shared-mem-vgdb-"

typedef struct {
    pid_t pid;
    pid_t launcher; /* its `cgprof run`, or 0 */
    User user;
    char *command; /* the program and its arguments */
    char *channel; /* that file, or NULL if it has none */
} Target;

typedef ARRAY(Target) TargetList;

/* Those that this user may look at, by process id. */
TargetList targets_list(void);
void targets_free(TargetList *targets);

/* `pid` is that of the program or of its `cgprof run`. Fails unless it takes commands. Call
 * target_free even then. */
bool target_find(Target *target, pid_t pid, Error *error);
void target_free(Target *target);
/* If not, the error says why. */
bool target_takes_commands(const Target *target, Error *error);

/* False once it has ended, or has left the tool by exec. */
bool target_is_alive(const Target *target);
/* By a signal such as SIGSTOP. */
bool target_is_stopped(const Target *target);

#endif
