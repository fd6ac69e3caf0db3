#include "runtime/process/monitor.h"

#include "runtime/process/instrumentation.h"
#include "runtime/process/threads.h"
#include "runtime/state/parts.h"
#include "runtime/state/tracking.h"

static void run_instrumentation_command(const HChar *argument)
{
    if (argument == NULL)
        VG_(gdb_printf)("instrumentation: %s\n", tracking_is_on() ? "on" : "off");
    else if (VG_STREQ(argument, "on") || VG_STREQ(argument, "off"))
        instrumentation_set(VG_STREQ(argument, "on"));
    else
        VG_(gdb_printf)("instrumentation takes on or off, not '%s'\n", argument);
}

static Bool run_command(const HChar *line)
{
    enum {
        HELP,
        DUMP,
        ZERO,
        INSTRUMENTATION
    };
    HChar words[VG_(strlen)(line) + 1], *rest;
    const HChar *command = VG_(strtok_r)(VG_(strcpy)(words, line), " ", &rest);
    switch (
        VG_(keyword_id)("help dump zero instrumentation", command, kwd_report_duplicated_matches)) {
    case HELP:
        VG_(gdb_printf)
        ("\ncgprof monitor commands:\n"
         "  dump [HINT]               write the counts so far as a part\n"
         "  zero                      drop the counts so far\n"
         "  instrumentation [on|off]  show or switch instrumentation\n\n");
        return True;
    case DUMP:
        parts_write(PART_DUMP, line, False);
        return True;
    case ZERO:
        parts_zero(False);
        return True;
    case INSTRUMENTATION:
        run_instrumentation_command(VG_(strtok_r)(NULL, " ", &rest));
        return True;
    default:
        return False;
    }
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
