/* Writes the cost, call and jump lines of one part, and the context trees that refer to them. */
#ifndef CGPROF_OUTPUT_BODY_H
#define CGPROF_OUTPUT_BODY_H

#include "base/valgrind.h"

/* Of one thread if threads are separated, and else of thread 0. `has_self_cost` is as
 * rows_add_totals set it. */
void body_write(UInt thread, const Bool *has_self_cost);

#endif
