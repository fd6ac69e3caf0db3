/* Under --data=yes, passes a block's addresses to runtime/data/observer.h. */
#ifndef CGPROF_INSTRUMENT_OBSERVING_H
#define CGPROF_INSTRUMENT_OBSERVING_H

#include "instrument/backend.h"

/* After a STEP_COUNT or STEP_COUNT_IF has been lowered. */
void observing_add_calls(IRSB *out, const Step *step);

#endif
