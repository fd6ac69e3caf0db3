/* The commands that come through vgdb: from `cgprof ctl`, callgrind_control, GDB or a user.
 *
 * They run between two superblocks, at a breakpoint, or while every thread waits in a system call.
 * In the last case vgdb has made the main thread call the core by ptrace. No thread of the program
 * runs until vgdb has sent its last command. */
#ifndef CGPROF_MONITOR_COMMANDS_H
#define CGPROF_MONITOR_COMMANDS_H

#include "base/valgrind.h"

/* `tid` is VG_INVALID_THREADID if every thread waits in a system call. False for another's command.
 */
Bool monitor_run(ThreadId tid, const HChar *line);

#endif
