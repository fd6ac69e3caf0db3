/* A probe stands for one read or write in a block, and remembers where it last counted. */
#ifndef CGPROF_RUNTIME_DATA_PROBES_H
#define CGPROF_RUNTIME_DATA_PROBES_H

#include "model/counts/blocks.h"

/* Lives to the end of the run. */
typedef struct {
    struct Use *use, *earlier_use; /* never NULL */
    ULong bytes;                   /* a bit for each, from the lowest */
    BlockId block : BLOCK_ID_BITS; /* 0 in a probe that stands for many */
    UInt access : 8;               /* its index in the block */
    UChar size;
    Bool reads, writes;
    UChar context_count; /* see runtime/data/uses.h */
} Probe;

/* Where a probe's instruction is. All is 0 for skipped code, which has no lines in the file. */
typedef struct {
    const Function *function;
    SourceId source;
    Addr address; /* in the object's file */
} ProbePlace;

/* One for each of the block's reads and writes, in order. NULL if it has none. */
Probe *probes_of(const Block *block, struct Use *no_use);
ProbePlace probe_place(const Probe *probe);
/* The probe, from this one on in its block, of the instruction at an address in memory, or NULL. */
Probe *probe_at(Probe *probe, Addr address);

#endif
