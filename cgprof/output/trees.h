/* Writes the thread names and calling-context trees of one part, and then the heap and data
 * profiles, which refer to their nodes. */
#ifndef CGPROF_OUTPUT_TREES_H
#define CGPROF_OUTPUT_TREES_H

#include "base/valgrind.h"

/* Keeps the trees to a size that is worth writing. Call it before anything of a part is written. */
void trees_prune(void);
/* Of one thread, or of all for 0. */
void trees_write(UInt thread);

#endif
