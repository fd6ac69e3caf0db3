/* The instrumentation pass: VEX IR in, VEX IR out. */
#ifndef CGPROF_INSTRUMENT_SUPERBLOCK_H
#define CGPROF_INSTRUMENT_SUPERBLOCK_H

#include "base/valgrind.h"

IRSB *superblock_instrument(VgCallbackClosure *closure, IRSB *in, const VexGuestLayout *layout,
                            const VexGuestExtents *extents, const VexArchInfo *host,
                            IRType guest_word, IRType host_word);

#endif
