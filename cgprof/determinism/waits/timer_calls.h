/* The system calls that make, set and read timers. */
#ifndef CGPROF_DETERMINISM_WAITS_TIMER_CALLS_H
#define CGPROF_DETERMINISM_WAITS_TIMER_CALLS_H

#include "determinism/base/call.h"

Word timer_calls_answer(const Call *call);
/* After a call that succeeded. */
void timer_calls_after_call(const Call *call, UWord result);

#endif
