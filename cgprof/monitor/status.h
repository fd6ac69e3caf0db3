/* The answers to the monitor command `status`. Both are for parts_inspect. */
#ifndef CGPROF_MONITOR_STATUS_H
#define CGPROF_MONITOR_STATUS_H

#include "runtime/state/parts.h"

PartWriter status_print;
/* In the keys that callgrind_control reads for --stat, --back and -e. */
PartWriter status_print_for_callgrind_control;

#endif
