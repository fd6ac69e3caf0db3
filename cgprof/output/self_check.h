/* Tests what must hold of a part before it is written. A breach is a fault of cgprof's, or a
 * program that it could not follow, and the user must know which figures that spoils. */
#ifndef CGPROF_OUTPUT_SELF_CHECK_H
#define CGPROF_OUTPUT_SELF_CHECK_H

#include "base/valgrind.h"

/* Of one thread if threads are separated, and else of thread 0. Calls back with a warning for each
 * kind of breach. */
void self_check(UInt thread, const ULong *totals, const Bool *has_self_cost,
                void (*report)(const HChar *warning));

#endif
