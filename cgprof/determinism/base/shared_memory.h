/* Which of the program's memory another process may write to. */
#ifndef CGPROF_DETERMINISM_BASE_SHARED_MEMORY_H
#define CGPROF_DETERMINISM_BASE_SHARED_MEMORY_H

#include "determinism/base/call.h"

/* After a call that succeeded. */
void shared_memory_after_call(const Call *call, UWord result);
/* Anonymous shared mappings have been this process's alone until now. */
void shared_memory_on_fork(void);

/* Whether it was mapped with MAP_SHARED or shmat. */
Bool shared_memory_is_at(Addr address);
Bool shared_memory_reaches_outside(Addr address);
Bool shared_memory_is_in_use(void);

#endif
