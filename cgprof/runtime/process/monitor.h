/* The commands that a user sends through vgdb or GDB. */
#ifndef CGPROF_RUNTIME_PROCESS_MONITOR_H
#define CGPROF_RUNTIME_PROCESS_MONITOR_H

#include "base/valgrind.h"

/* `tid` is VG_INVALID_THREADID if every thread waits in a system call. False for another's command.
 */
Bool monitor_run(ThreadId tid, const HChar *line);

#endif
