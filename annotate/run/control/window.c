/* The tool knows nothing of windows, so none stays open if this process is killed. */
#include "run/control/window.h"

#include "base/clock.h"
#include "base/signals.h"
#include "base/text.h"
#include "cgprof_format.h"
#include "cgprof_monitor.h"
#include "read/input/scan.h"

#include <stdlib.h>

/* With thousands separators. */
static uint64_t parse_count(const char *text)
{
    uint64_t count = 0;
    for (text = skip_blanks(text); is_digit(*text) || *text == ','; text++)
        count = *text == ',' ? count : 10 * count + (uint64_t)(*text - '0');
    return count;
}

/* One of the commands is `status`. Returns as vgdb_send does. */
static char *send_with_status(const Connection *connection, const char *const *commands,
                              TargetStatus *status, Error *error)
{
    char *answer = vgdb_send(connection, commands, error);
    if (answer == NULL)
        return NULL;
    const char *state = answer_find(answer, CGPROF_STATUS_INSTRUMENTATION ":"),
               *resets = answer_find(answer, CGPROF_STATUS_RESETS ":"),
               *instructions = answer_find(answer, "Ir:");
    if (state == NULL || resets == NULL || instructions == NULL) {
        error_set(error, "process %d did not give its status", (int)connection->target.pid);
        free(answer);
        return NULL;
    }
    *status = (TargetStatus){text_starts_with(skip_blanks(state), "on"), parse_count(resets),
                             parse_count(instructions)};
    return answer;
}

/* `next_command` can be NULL. */
static bool take_snapshot_before(const char *next_command, Snapshot *snapshot,
                                 const Connection *connection, Error *error)
{
    const char *const commands[] = {"status", "snapshot", next_command, NULL};
    snapshot->answer = send_with_status(connection, commands, &snapshot->status, error);
    if (snapshot->answer == NULL)
        return false;
    const char *second_line = answer_find(snapshot->answer, CGPROF_FIRST_LINE "\n");
    if (second_line == NULL || answer_find(second_line, "totals:") == NULL)
        return FAIL(error, "the answer of process %d was cut off", (int)connection->target.pid);
    snapshot->profile = second_line - strlen(CGPROF_FIRST_LINE "\n");
    return true;
}

bool snapshot_take(Snapshot *snapshot, const Connection *connection, Error *error)
{
    return take_snapshot_before(NULL, snapshot, connection, error);
}

double window_wait(const Target *target, double seconds)
{
    const sigset_t fatal = signals_fatal();
    const double start = clock_seconds(), longest_nap = 0.1;
    for (double left = seconds; left > 0 && target_is_alive(target);
         left = start + seconds - clock_seconds()) {
        const struct timespec nap = {0, (long)(1e9 * (left < longest_nap ? left : longest_nap))};
        if (sigtimedwait(&fatal, NULL, &nap) > 0)
            break;
    }
    return clock_seconds() - start;
}

static bool send_for_status(Window *window, const char *const *commands, Error *error)
{
    char *answer = send_with_status(window->connection, commands, &window->at_start, error);
    const bool ok = answer != NULL;
    free(answer);
    return ok;
}

bool window_open(Window *window, const Connection *connection, Error *error)
{
    *window = (Window){.connection = connection};
    if (!send_for_status(window, (const char *[]){"status", NULL}, error))
        return false;
    window->was_instrumented = window->at_start.is_instrumented;
    if (window->was_instrumented || window->at_start.instructions > 0) {
        const char *const commands[] = {"dump before cgprof ctl record", "status", NULL};
        window->dump_answer = send_with_status(connection, commands, &window->at_start, error);
        if (window->dump_answer == NULL)
            return false;
    }
    return window->was_instrumented ||
           send_for_status(window, (const char *[]){"instrumentation on", "status", NULL}, error);
}

/* NULL if there is none. */
static const char *find_disturbance(const Window *window, const TargetStatus *at_end)
{
    if (at_end->resets != window->at_start.resets)
        return "the counts were dumped or zeroed during the window, so this profile has only the "
               "rest of it";
    return at_end->is_instrumented
               ? NULL
               : "instrumentation was switched off during the window, so this profile lacks some "
                 "of it";
}

bool window_close(const Window *window, double seconds, FILE *out, Warn *warn, Error *error)
{
    Snapshot snapshot;
    const bool ok = take_snapshot_before(window->was_instrumented ? NULL : "instrumentation off",
                                         &snapshot, window->connection, error);
    const char *trigger =
        ok ? answer_find(snapshot.profile, "desc: " CGPROF_DESC_TRIGGER ": ") : NULL;
    if (trigger != NULL) {
        fwrite(snapshot.profile, 1, (size_t)(trigger - snapshot.profile), out);
        fprintf(out, "cgprof ctl record, %.1f s", seconds);
        const char *disturbance = find_disturbance(window, &snapshot.status);
        if (disturbance != NULL) {
            fprintf(out, "\ndesc: " CGPROF_DESC_WARNING ": %s", disturbance);
            warn(disturbance);
        } else if (snapshot.status.instructions == 0) {
            warn("nothing was counted: the program was idle, or outside its regions");
        }
        fputs(strchrnul(trigger, '\n'), out);
    }
    free(snapshot.answer);
    return ok && (trigger != NULL || FAIL(error, "the snapshot has no trigger"));
}
