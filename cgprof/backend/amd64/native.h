/* Lowers steps to x86-64 machine code, which is spliced into VEX's own. docs/architecture.md lists
 * the facts about VEX that this relies on. */
#ifndef CGPROF_BACKEND_AMD64_NATIVE_H
#define CGPROF_BACKEND_AMD64_NATIVE_H

#include "instrument/backend.h"

extern const Backend native_backend;

/* Call before the caches are first reset. */
void native_init(void);
/* Call while instrumenting. Returns why this back end cannot work, or NULL. Once it has counted
 * anything, the answer stays NULL. */
const HChar *native_obstacle(void);

#endif
