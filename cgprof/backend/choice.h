/* Chooses the back end: the native one, unless the user asks for the other or it cannot work. */
#ifndef CGPROF_BACKEND_CHOICE_H
#define CGPROF_BACKEND_CHOICE_H

#include "instrument/backend.h"

/* Call before the caches are first reset. */
void backend_init(void);
/* Call for each superblock. The answer can change only before anything has been counted. */
const Backend *backend_choose(void);

#endif
