/* Sleeps, time-outs and timers under virtual time. They take their real time; when one runs out,
 * virtual time catches up with it. A deadline is moved from the virtual clock to the real one. */
#ifndef CGPROF_DETERMINISM_WAITS_H
#define CGPROF_DETERMINISM_WAITS_H

#include "arch/syscalls.h"
#include "runtime/state/live.h"

/* A helper that runs before each syscall instruction. The core's own hook sees only a copy of the
 * arguments, and the program's deadline may be shared or read-only. */
void waits_before_syscall(Guest *guest);
void waits_after_syscall(ThreadId tid, Syscall syscall, const UWord *arguments, SysRes result);

#endif
