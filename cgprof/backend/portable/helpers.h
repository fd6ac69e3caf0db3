/* What the portable back end's code calls. Addresses travel in registers, and VEX passes only six
 * arguments, so a block with many accesses takes several calls. */
#ifndef CGPROF_BACKEND_PORTABLE_HELPERS_H
#define CGPROF_BACKEND_PORTABLE_HELPERS_H

#include "instrument/ir.h"

enum {
    ADDRESSES_WITH_COUNT = 4,
    ADDRESSES_ALONE = 3
};

typedef struct {
    /* By the number of addresses: (guest, block, address...) does STEP_COUNT, as far as those go.
     */
    AnyHelper *count[ADDRESSES_WITH_COUNT + 1];
    /* The same way, from 1: (guest, block, index, address...) goes on from that access. */
    AnyHelper *go_on[ADDRESSES_ALONE + 1];
} BlockHelpers;

/* They come in two builds, for the default first level and for any. */
const BlockHelpers *block_helpers(void);

void count_guarded(Guest *guest, Block *block, Addr address);

#endif
