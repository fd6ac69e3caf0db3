/* Watches the program's own allocator: arguments on the way in, the result on the way out. Only the
 * outermost allocation function counts, since operator new calls malloc. */
#ifndef CGPROF_RUNTIME_HEAP_H
#define CGPROF_RUNTIME_HEAP_H

#include "runtime/frames.h"

/* From now on, a block that is not known may still be one that the program allocated. */
void heap_expect_unseen_blocks(void);

/* Call before the frame is pushed. Returns False if the call is the allocator's own business. */
Bool heap_enter(const Edge *edge);
/* Call after that frame is popped; `returned` is False if it was unwound. */
void heap_leave(Bool returned);

#endif
