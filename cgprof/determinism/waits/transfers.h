/* Reading, writing and accepting on anything but a file.
 *
 * On a descriptor that only this process has, a call is tried without blocking, and the thread
 * waits in the scheduler between tries. */
#ifndef CGPROF_DETERMINISM_WAITS_TRANSFERS_H
#define CGPROF_DETERMINISM_WAITS_TRANSFERS_H

#include "determinism/base/call.h"

Word transfers_answer(const Call *call);
/* After a call that succeeded. */
void transfers_after_call(const Call *call, UWord result);

#endif
