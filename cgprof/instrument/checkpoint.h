/* Puts the scheduler's checkpoint in front of a superblock (determinism/scheduler/checkpoints.h).
 */
#ifndef CGPROF_INSTRUMENT_CHECKPOINT_H
#define CGPROF_INSTRUMENT_CHECKPOINT_H

#include "base/valgrind.h"

/* `address` is where the program thinks that the superblock starts. */
IRSB *checkpoint_prepend(IRSB *in, Addr address);

#endif
