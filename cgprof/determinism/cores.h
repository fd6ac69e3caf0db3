/* Makes the machine look as if it had one core. */
#ifndef CGPROF_DETERMINISM_CORES_H
#define CGPROF_DETERMINISM_CORES_H

#include "arch/syscalls.h"
#include "base/valgrind.h"

/* After a successful call. */
void cores_after_syscall(ThreadId tid, Syscall syscall, const UWord *arguments, UWord result);

#endif
