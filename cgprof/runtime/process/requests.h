/* What the program asks through cgprof.h, valgrind.h, callgrind.h and cachegrind.h. */
#ifndef CGPROF_RUNTIME_PROCESS_REQUESTS_H
#define CGPROF_RUNTIME_PROCESS_REQUESTS_H

#include "base/valgrind.h"

Bool requests_handle(ThreadId tid, UWord *arguments, UWord *result);

#endif
