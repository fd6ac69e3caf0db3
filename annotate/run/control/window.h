/* Profiles of a running target: a snapshot of all that it has counted, or a window of time. */
#ifndef ANNOTATE_RUN_CONTROL_WINDOW_H
#define ANNOTATE_RUN_CONTROL_WINDOW_H

#include "run/control/vgdb.h"

#include <stdint.h>

typedef struct {
    bool is_instrumented;
    uint64_t resets; /* dumps and zeros so far */
    uint64_t instructions;
} TargetStatus;

typedef struct {
    TargetStatus status;
    char *answer;        /* the caller frees it, even after an error */
    const char *profile; /* the text of its file, within that */
} Snapshot;

/* The target keeps its counts. */
bool snapshot_take(Snapshot *snapshot, const Connection *connection, Error *error);

/* Waits for some seconds, or until a fatal signal comes, which must be held (base/signals.h).
 * Returns how long it was. It ends early if the target does. */
double window_wait(const Target *target, double seconds);

typedef struct {
    const Connection *connection;
    bool was_instrumented;
    TargetStatus at_start;
    char *dump_answer; /* names the files of the counts from before, or is NULL; free it */
} Window;

/* Has the counts so far written as a part, and switches instrumentation on. */
bool window_open(Window *window, const Connection *connection, Error *error);

/* Puts instrumentation back, and writes the profile since window_open. The target keeps those
 * counts too. If something else has steered it meanwhile, the profile says so, and so does `warn`.
 */
bool window_close(const Window *window, double seconds, FILE *out, Warn *warn, Error *error);

#endif
