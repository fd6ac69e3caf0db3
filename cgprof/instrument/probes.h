/* Gathers a block's accesses to the caches, and chooses the fewest tests that cover them. */
#ifndef CGPROF_INSTRUMENT_PROBES_H
#define CGPROF_INSTRUMENT_PROBES_H

#include "instrument/values.h"
#include "model/counts/blocks.h"

/* Consecutive accesses from one base that fit in the size of a line. They touch the line of their
 * first byte and that of their last, so two tests cover any number of them. A fetch is a run too.
 */
typedef struct {
    IRTemp base;
    Word low, high; /* its first and last byte, from the base */
    UInt longest;
    UInt first_probe;
    Bool starts_in_newest_line;
} Run;

typedef struct {
    Probe list[BLOCK_MAX_PROBES];
    Run runs[BLOCK_MAX_PROBES];
    UInt count, run_count;
    /* These go on from block to block. */
    Addr fetched_line;
    UInt tick;
} Probes;

void probes_start_superblock(Probes *probes);
void probes_start_block(Probes *probes);

/* These need room for one more. `instruction` is its index in the block. */
void probes_add_fetch(Probes *probes, UInt instruction, Addr address, UInt length);
void probes_add_data(Probes *probes, UInt instruction, Event kind, Value address, UInt size);
/* As in callgrind, a read and then a write of one place by one instruction are a write. Returns
 * False, and changes nothing, unless the last access is that read. */
Bool probes_turn_into_write(Probes *probes, UInt instruction, Value address, UInt size);

/* Call after the block's count. */
void probes_emit_tests(Probes *probes, IRSB *out, const Block *block);

#endif
