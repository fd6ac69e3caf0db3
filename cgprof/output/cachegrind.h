/* For --defaults=cachegrind: that tool's file, which has only the self costs of lines, and its
 * summary. */
#ifndef CGPROF_OUTPUT_CACHEGRIND_H
#define CGPROF_OUTPUT_CACHEGRIND_H

#include "base/valgrind.h"

/* All that follows the `cmd:` line. */
void cachegrind_write_costs(UInt thread, const ULong *totals, const Bool *has_self_cost);
void cachegrind_print_summary(const ULong *totals);

#endif
