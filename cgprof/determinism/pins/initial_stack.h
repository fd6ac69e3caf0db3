/* Lays the program's arguments, environment and auxiliary vector out again, so that neither their
 * content nor the stack's address depends on the host or the caller. */
#ifndef CGPROF_DETERMINISM_PINS_INITIAL_STACK_H
#define CGPROF_DETERMINISM_PINS_INITIAL_STACK_H

#include "base/valgrind.h"

/* Before the first instruction of the first thread. */
void initial_stack_pin(ThreadId tid);

#endif
