/* Has the cycle model run the code that a block has just counted. Both back ends use these plain
 * statements. */
#ifndef CGPROF_INSTRUMENT_TIMING_H
#define CGPROF_INSTRUMENT_TIMING_H

#include "model/code/functions.h"

/* Comes before a back end changes any statement. */
void timing_start_superblock(const IRSB *in);
/* Covers all that is left before the statement at `position`, which starts an instruction, is an
 * exit or is the superblock's end. An exit is covered too. The code must be in `extent`. */
void timing_catch_up(IRSB *out, const Extent *extent, Int position);

#endif
