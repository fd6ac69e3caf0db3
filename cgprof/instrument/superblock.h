/* The instrumentation pass: VEX IR in, VEX IR out. */
#ifndef CGPROF_INSTRUMENT_SUPERBLOCK_H
#define CGPROF_INSTRUMENT_SUPERBLOCK_H

#include "instrument/backend.h"

IRSB *superblock_instrument(const Backend *backend, const VgCallbackClosure *closure, IRSB *in);

#endif
