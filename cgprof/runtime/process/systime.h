/* --collect-systime: charges each system call and its duration to the instruction that made it. */
#ifndef CGPROF_RUNTIME_PROCESS_SYSTIME_H
#define CGPROF_RUNTIME_PROCESS_SYSTIME_H

#include "base/valgrind.h"

void systime_start(ThreadId tid);
/* Only the first after a start charges anything. */
void systime_stop(ThreadId tid);

#endif
