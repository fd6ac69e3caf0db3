/* Gathers a block's accesses to the caches. */
#ifndef CGPROF_INSTRUMENT_ACCESSES_H
#define CGPROF_INSTRUMENT_ACCESSES_H

#include "model/counts/blocks.h"

typedef struct {
    Access list[BLOCK_MAX_ACCESSES];
    IRExpr *addresses[BLOCK_MAX_ACCESSES]; /* atoms */
    UInt count;
    Addr fetched_line; /* the latest in this superblock */
} Accesses;

void accesses_start_superblock(Accesses *accesses);

/* These need room for one more. `instruction` is its index in the block. */
void accesses_add_fetch(Accesses *accesses, UInt instruction, Addr address, UInt length);
void accesses_add_data(Accesses *accesses, UInt instruction, Event kind, IRExpr *address,
                       UInt size);
/* As in callgrind, a read and then a write of one place by one instruction are a write. Returns
 * False, and changes nothing, unless the last access is that read. */
Bool accesses_turn_into_write(Accesses *accesses, UInt instruction, const IRExpr *address,
                              UInt size);

#endif
