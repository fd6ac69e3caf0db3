/* Under --data=yes, passes a block's addresses to runtime/data/observer.h. */
#ifndef CGPROF_INSTRUMENT_OBSERVING_H
#define CGPROF_INSTRUMENT_OBSERVING_H

#include "instrument/backend.h"

/* For the reads and writes among the accesses from `start` up to `end`, of a STEP_COUNT or
 * STEP_COUNT_IF whose block has been counted. */
void observing_add_calls(IRSB *out, const Step *step, UInt start, UInt end);

#endif
