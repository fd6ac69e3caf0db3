/* Process and thread ids under --pin-pid=yes. Without it, each id stands for itself.
 *
 * A pinned id has eight digits, so it is above all that Linux gives out, and follows from the id of
 * the process that made it. A process knows its own, its parent's, its threads' and its children's,
 * and those that were known when it was forked. Any other id stays the real one. */
#ifndef CGPROF_DETERMINISM_PINS_IDS_H
#define CGPROF_DETERMINISM_PINS_IDS_H

#include "determinism/base/call.h"

void ids_init(void);
void ids_before_fork(void);
void ids_on_fork_in_child(void);

Int ids_visible(Int real);
Int ids_real(Int visible);

/* Gives the call real ids, also in a path under /proc. */
void ids_before_call(Call *call);
/* After any call. Gives the program visible ids, and its path back. */
void ids_after_call(const Call *call, Word result);

#endif
