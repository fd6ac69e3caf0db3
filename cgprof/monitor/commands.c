#include "monitor/commands.h"

#include "cgprof_monitor.h"
#include "determinism/base/unpinned.h"
#include "monitor/backtrace.h"
#include "monitor/status.h"
#include "options/options.h"
#include "output/profile.h"
#include "runtime/process/instrumentation.h"
#include "runtime/process/threads.h"
#include "runtime/state/tracking.h"

static const HChar help[] =
    "\ncgprof monitor commands:\n"
    "  dump [HINT]               write the counts so far as a part\n"
    "  zero                      drop the counts so far\n"
    "  instrumentation [on|off]  show or switch instrumentation\n"
    "  status [internal]         show the totals; internal is for callgrind_control\n"
    "  backtrace                 show where each thread is\n"
    "  snapshot                  print the counts so far as a profile, and keep them\n\n";

static void run_instrumentation_command(const HChar *argument)
{
    if (argument == NULL)
        VG_(gdb_printf)("instrumentation: %s\n", tracking_is_on() ? "on" : "off");
    else if (VG_STREQ(argument, "on") || VG_STREQ(argument, "off"))
        instrumentation_set(VG_STREQ(argument, "on"));
    else
        VG_(gdb_printf)("instrumentation takes on or off, not '%s'\n", argument);
}

static void print_written_path(const HChar *path)
{
    VG_(gdb_printf)(CGPROF_ANSWER_WROTE "%s\n", path);
}

static void run_dump_command(const HChar *line)
{
    static const HChar failure[] = "the part could not be written; the run's messages say why";
    parts_write(PART_DUMP, line, False);
    if (!profile_each_latest_path(print_written_path))
        VG_(gdb_printf)(CGPROF_ANSWER_ERROR "%s\n", failure);
}

static Bool run_command(const HChar *line)
{
    static const HChar keywords[] = "help dump zero instrumentation status backtrace snapshot";
    enum {
        HELP,
        DUMP,
        ZERO,
        INSTRUMENTATION,
        STATUS,
        BACKTRACE,
        SNAPSHOT
    };
    HChar words[VG_(strlen)(line) + 1], *rest;
    const HChar *word = VG_(strtok_r)(VG_(strcpy)(words, line), " ", &rest);
    const Int command = VG_(keyword_id)(keywords, word, kwd_report_duplicated_matches);
    if (command < 0)
        return False;
    const HChar *argument = VG_(strtok_r)(NULL, " ", &rest);
    /* Even one that only looks takes real time, and can interrupt a system call. */
    if (options.deterministic)
        unpinned_note(UNPINNED_COMMANDS);
    switch (command) {
    case HELP:
        VG_(gdb_printf)("%s", help);
        break;
    case DUMP:
        run_dump_command(line);
        break;
    case ZERO:
        parts_zero(False);
        break;
    case INSTRUMENTATION:
        run_instrumentation_command(argument);
        break;
    case STATUS:
        parts_inspect(argument != NULL && VG_STREQ(argument, "internal")
                          ? status_print_for_callgrind_control
                          : status_print);
        break;
    case BACKTRACE:
        backtrace_print();
        break;
    default:
        tl_assert(command == SNAPSHOT);
        parts_inspect(profile_send_snapshot);
    }
    return True;
}

Bool monitor_run(ThreadId tid, const HChar *line)
{
    /* At a breakpoint the command comes from inside translated code, which holds the clocks. */
    const Bool is_at_breakpoint = live_is_running();
    if (is_at_breakpoint)
        live_stop(tid);
    const Bool is_known = run_command(line);
    if (is_at_breakpoint) {
        threads_select(tid);
        live_start(tid);
    }
    return is_known;
}
