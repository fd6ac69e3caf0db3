/* Takes each of the program's system calls to what pins it. */
#ifndef CGPROF_DETERMINISM_SYSTEM_CALLS_H
#define CGPROF_DETERMINISM_SYSTEM_CALLS_H

#include "determinism/base/call.h"

/* Answers the call that the running thread has asked for, or has the core make it. */
void system_calls_answer(ThreadId tid);
/* After each call, whoever has made it. The result can be a negative error. */
void system_calls_after(const Call *call, Word result);

#endif
