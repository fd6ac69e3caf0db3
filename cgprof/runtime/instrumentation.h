/* Whether translations are instrumented. While they are not, the program runs as under
 * --tool=none, and neither the stack, the caches nor the heap are followed. */
#ifndef CGPROF_RUNTIME_INSTRUMENTATION_H
#define CGPROF_RUNTIME_INSTRUMENTATION_H

#include "base/valgrind.h"

void instrumentation_init(void);
Bool instrumentation_is_on(void);
/* Only inside a client request or a monitor command, where translations can be discarded. */
void instrumentation_set(Bool on);

#endif
