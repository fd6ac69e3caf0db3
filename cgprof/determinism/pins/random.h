/* Seeded randomness. Each thread has its own stream, so that what one gets does not depend on when
 * the others ask. */
#ifndef CGPROF_DETERMINISM_PINS_RANDOM_H
#define CGPROF_DETERMINISM_PINS_RANDOM_H

#include "determinism/base/call.h"

/* From a stream of the caller's own, which starts as any number. */
ULong random_draw(ULong *stream);

/* A new thread, or a forked child's only one, branches off the stream of the one that made it. */
void random_start_thread(ThreadId parent, ThreadId child);
ULong random_next(ThreadId tid);
void random_fill(ThreadId tid, void *bytes, SizeT size);
/* Replaces what getrandom, /dev/random and /dev/urandom gave. */
void random_after_call(const Call *call, UWord result);

#endif
