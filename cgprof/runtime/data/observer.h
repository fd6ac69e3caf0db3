/* Follows every read and write under --data=yes. It has a D1 of its own, which hits and misses like
 * a back end's. So a back end can leave D1 to it, or run before it and know nothing of it. */
#ifndef CGPROF_RUNTIME_DATA_OBSERVER_H
#define CGPROF_RUNTIME_DATA_OBSERVER_H

#include "runtime/data/probes.h"

enum {
    OBSERVED_AT_ONCE = 4 /* VEX passes six arguments */
};

typedef void Observer(void);

/* By the number of addresses, from 1: (guest, first probe, address...). */
extern Observer *const observers[OBSERVED_AT_ONCE + 1];

/* See Backend.after_data_miss. */
extern void (*observer_after_miss)(Block *block, UInt access, Addr address);

/* A bit for each access of the running block that has missed the last level, until it is observed.
 */
extern ULong observer_last_level_misses;

/* For a block that was cut short by a fault. Its addresses are lost. */
void observer_count_unseen(const Block *block);
/* For the cycles that the instruction at this address, which has just run, waited for memory. */
void observer_charge_stall(Addr instruction, ULong cycles);
/* The kernel's accesses are no events, but they do read bytes, and count for their offsets. */
void observer_note_kernel(Range range, Bool reads);

#endif
