#include "determinism/scheduler/deadlock.h"

#include "base/warnings.h"
#include "determinism/scheduler/signals.h"
#include "options/options.h"
#include "runtime/process/process.h"
#include "runtime/process/threads.h"

enum {
    FRAMES_SHOWN = 16
};

static void print_stacks(void)
{
    for (const Task *task = tasks_first(); task != NULL; task = task->next) {
        VG_(umsg)
        ("Thread %u waits for %s:\n", threads_number_of(task->tid),
         task->wait->file_count > 0 ? "a pipe, a socket or an event of this process"
                                    : "a lock, a condition or a thread");
        VG_(get_and_pp_StackTrace)(task->tid, FRAMES_SHOWN);
    }
}

void deadlock_report(const Task *holder)
{
    static Int reported_process;
    if (reported_process == VG_(getpid)())
        return;
    reported_process = VG_(getpid)();
    /* A copy that fork has made may well be waiting for its parent to end it. */
    const Bool is_copy = !process_is_first() && options.inherited.execs == 0;
    if (signals_may_be_handled() || is_copy) {
        VG_(umsg)
        ("cgprof: every thread waits for another. Unless a signal is to come, this is a "
         "deadlock.\n");
        print_stacks();
        return;
    }
    warning_add("deadlock: every thread waits for another, so the program was killed");
    print_stacks();
    call_make(&(Call){holder->tid, SYSCALL_KILL, __NR_kill, {holder->system_id, VKI_SIGKILL}});
}
