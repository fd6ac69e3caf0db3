/* The system calls that send signals and wait for them, and what a signal tells the program. */
#ifndef CGPROF_DETERMINISM_WAITS_SIGNAL_CALLS_H
#define CGPROF_DETERMINISM_WAITS_SIGNAL_CALLS_H

#include "determinism/base/call.h"

Word signal_calls_answer(const Call *call);
/* After a call that succeeded. */
void signal_calls_after_call(const Call *call, UWord result);
/* The program is about to see the siginfo_t at this address. */
void signal_calls_pin_info(Addr address);

#endif
