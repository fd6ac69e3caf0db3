/* An interval's costs are the difference of two snapshots, so the run's own counts stay whole. */
#include "cli/commands/ctl_top.h"

#include "analysis/compare/difference.h"
#include "base/signals.h"
#include "base/temporary.h"
#include "cli/report.h"
#include "render/text/columns.h"
#include "render/text/report.h"
#include "render/text/terminal.h"
#include "run/control/window.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

static bool load_snapshot(const Snapshot *snapshot, bool warns, Loaded *loaded, Error *error)
{
    FILE *file = temporary_stream();
    bool ok = (file != NULL && fputs(snapshot->profile, file) >= 0 && fflush(file) == 0) ||
              FAIL(error, "cannot write a temporary file: %s", strerror(errno));
    if (ok) {
        char *path = memory_printf("/proc/self/fd/%d", fileno(file));
        ok = report_load(&(Report){.warns_on_stderr = warns}, path, 0, loaded, error);
        free(path);
    }
    if (file != NULL)
        fclose(file);
    return ok;
}

/* `period` says what the totals are of. */
static bool write_table(FILE *out, const Summary *summary, const TopSettings *settings,
                        const char *period, Error *error)
{
    const Profile *profile = summary->profile;
    MetricList shown = metric_list_default(profile, true);
    if (settings->show != NULL && !metric_list_parse(profile, settings->show, &shown, error))
        return false;
    Ranking ranking = rank_functions(summary, &shown, false);
    size_t count = 0;
    while (count < MIN(ranking.count, settings->rows) &&
           metric_value(&shown.items[0], summary->functions[ranking.functions[count].index].self))
        count++;
    CostColumns columns;
    cost_columns_init(&columns, &shown, summary->totals);
    cost_columns_fit(&columns, summary->totals);
    for (size_t rank = 0; rank < count; rank++)
        cost_columns_fit(&columns, summary->functions[ranking.functions[rank].index].self);

    FILE *screen = terminal_open(out, terminal_detect(out, COLOUR_AUTO));
    cost_columns_write_titles(screen, &columns);
    fputs(" Function\n", screen);
    cost_columns_write(screen, &columns, summary->totals, false);
    fprintf(screen, " Total %s\n", period);
    for (size_t rank = 0; rank < count; rank++) {
        const FunctionId id = ranking.functions[rank];
        cost_columns_write(screen, &columns, summary->functions[id.index].self, false);
        fputc(' ', screen);
        render_function_name(screen, profile, profile_function(profile, id));
        fputc('\n', screen);
    }
    terminal_close(screen);
    free(ranking.functions);
    return true;
}

static bool write_interval(FILE *out, const Loaded loaded[SIDES], const TopSettings *settings,
                           double seconds, Error *error)
{
    const Summary sides[SIDES] = {
        [SIDE_OLD] = loaded[SIDE_OLD].summary, [SIDE_NEW] = loaded[SIDE_NEW].summary};
    Summary difference = {0};
    Diff diff = {0};
    char *period = memory_printf("in %.1f s", seconds);
    bool ok = diff_build(&diff, sides, &(Renaming){0}, error);
    if (ok)
        formulas_copy(&diff.pairing.rows, sides[SIDE_NEW].profile);
    ok = ok && difference_build(&difference, &diff, error) &&
         write_table(out, &difference, settings, period, error);
    free(period);
    summary_free(&difference);
    diff_free(&diff);
    return ok;
}

static bool watch(Snapshot snapshots[SIDES], const Connection *connection, double *seconds,
                  Error *error)
{
    if (!snapshot_take(&snapshots[SIDE_OLD], connection, error))
        return false;
    const sigset_t earlier = signals_hold();
    fprintf(stderr, "cgprof: watching for %g s; Ctrl-C ends it early\n", *seconds);
    *seconds = window_wait(&connection->target, *seconds);
    signals_release(&earlier);
    return snapshot_take(&snapshots[SIDE_NEW], connection, error) &&
           (snapshots[SIDE_OLD].status.resets == snapshots[SIDE_NEW].status.resets ||
            FAIL(error, "the counts were dumped or zeroed meanwhile. Try a shorter --for."));
}

bool ctl_top(FILE *out, const Connection *connection, const TopSettings *settings, Error *error)
{
    Snapshot snapshots[SIDES] = {0};
    Loaded loaded[SIDES] = {0};
    double seconds = settings->seconds;
    bool ok = settings->seconds > 0
                  ? watch(snapshots, connection, &seconds, error) &&
                        load_snapshot(&snapshots[SIDE_OLD], false, &loaded[SIDE_OLD], error)
                  : snapshot_take(&snapshots[SIDE_NEW], connection, error);
    ok = ok && load_snapshot(&snapshots[SIDE_NEW], true, &loaded[SIDE_NEW], error);
    const TargetStatus *status = &snapshots[SIDE_NEW].status;
    if (ok && !status->is_instrumented)
        command_warn("instrumentation is off, so nothing is being counted. 'cgprof ctl on' starts "
                     "it.");
    if (ok && settings->seconds > 0)
        ok = write_interval(out, loaded, settings, seconds, error);
    else if (ok)
        ok = write_table(out, &loaded[SIDE_NEW].summary, settings,
                         status->resets > 0 ? "since the last dump or zero" : "so far", error);
    for (Side side = 0; side < SIDES; side++) {
        loaded_free(&loaded[side]);
        free(snapshots[side].answer);
    }
    return ok;
}
