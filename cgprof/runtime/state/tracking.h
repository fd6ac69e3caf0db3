/* Whether calls and the heap are followed, which they are while instrumentation is on. */
#ifndef CGPROF_RUNTIME_STATE_TRACKING_H
#define CGPROF_RUNTIME_STATE_TRACKING_H

#include "base/valgrind.h"

void tracking_set(Bool on);
/* While this is False, no thread has frames. */
Bool tracking_is_on(void);
/* Whether it has ever been off. Then a call or a block that is not known proves nothing. */
Bool tracking_has_gaps(void);

#endif
