/* Replaces what system calls say of the time and of the machine's load. */
#ifndef CGPROF_DETERMINISM_PINS_READINGS_H
#define CGPROF_DETERMINISM_PINS_READINGS_H

#include "determinism/base/call.h"

/* After a call that succeeded. */
void readings_after_call(const Call *call, UWord result);

#endif
