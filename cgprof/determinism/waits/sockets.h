/* Tells a connection inside the process from one to the outside, and keeps the kernel's timers out
 * of the former. */
#ifndef CGPROF_DETERMINISM_WAITS_SOCKETS_H
#define CGPROF_DETERMINISM_WAITS_SOCKETS_H

#include "determinism/base/call.h"

/* After any call. */
void sockets_after_call(const Call *call, Word result);

#endif
