/* The simulated caches, and what a block's accesses do to them once a quick test has failed. */
#ifndef CGPROF_RUNTIME_CACHES_H
#define CGPROF_RUNTIME_CACHES_H

#include "runtime/live.h"
#include "sim/stamp_cache.h"

/* The first level is this pair if both geometries fit. Their time is the Ir clock for fetches, and
 * Dr + Dw for data. */
extern StampCache stamped_i1, stamped_d1;

/* Starts with empty caches; also empties them later. */
void caches_reset(void);
Bool caches_are_stamped(void);

ALWAYS_INLINE ULong caches_data_time(const Shared *shared)
{
    return shared->clock[EVENT_DR] + shared->clock[EVENT_DW];
}

ALWAYS_INLINE Bool caches_cell_hits(Addr cell, UInt span, ULong time)
{
    return stamp_cache_hinted_hit(&stamped_d1, cell >> STAMP_LINE_BITS,
                                  (cell + span) >> STAMP_LINE_BITS, time);
}

/* These take a block that has been counted. Going over a hit for a second time changes nothing.
 * `suspect` is an address that is likely to miss. */
void caches_run_block(Guest *guest, Block *block, Addr suspect);
/* For a block whose fetches, and cells before this one, have hit. */
void caches_run_data(Guest *guest, Block *block, UInt first_cell);
/* For a first level that is not stamped. */
void caches_run_plain(Guest *guest, Block *block);

#endif
