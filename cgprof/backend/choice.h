/* Chooses the back end: the native one, unless there is none for this processor, it cannot work or
 * the user asks for the other. */
#ifndef CGPROF_BACKEND_CHOICE_H
#define CGPROF_BACKEND_CHOICE_H

#include "instrument/backend.h"

/* Call before the caches are first reset. */
void backend_init(void);
/* Call for each superblock. The answer can change only before anything has been counted. */
const Backend *backend_choose(void);

/* A translation is thrown away; translated code is about to run. */
void backend_on_discard(Addr address, VexGuestExtents extents);
void backend_on_start(void);
void backend_before_syscall(UInt number, const UWord *arguments);

#endif
