/* The instructions that tell of the host: its features, its counter and its random numbers. */
#ifndef CGPROF_DETERMINISM_PINS_PROCESSOR_H
#define CGPROF_DETERMINISM_PINS_PROCESSOR_H

#include "base/valgrind.h"

/* Refuses a --cpu that the host cannot run. */
void processor_init(void);
/* If the call is VEX's helper for one of them, and that is pinned, points it at the tool's own. */
void processor_pin_call(IRDirty *call);

#endif
