/* The helper that translated code calls for a return. */
#ifndef CGPROF_RUNTIME_CALLS_RETURNS_H
#define CGPROF_RUNTIME_CALLS_RETURNS_H

#include "runtime/state/live.h"

typedef void ReturnHelper(Guest *guest, Block *block, Addr target);

/* It comes in two builds, for one running clock and for all. */
ReturnHelper *returns_helper(void);

#endif
