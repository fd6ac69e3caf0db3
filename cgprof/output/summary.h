/* The few lines that a run leaves in the log. */
#ifndef CGPROF_OUTPUT_SUMMARY_H
#define CGPROF_OUTPUT_SUMMARY_H

#include "base/valgrind.h"

void summary_print(const ULong *totals);

#endif
