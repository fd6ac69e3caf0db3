/* Turns the outcome of an access into events, and charges them to the access's instruction. */
#ifndef CGPROF_RUNTIME_MEMORY_MISSES_H
#define CGPROF_RUNTIME_MEMORY_MISSES_H

#include "runtime/memory/caches.h"

/* For an access that has missed at least the first level. `index` is its place in the block. */
void misses_charge(Block *block, UInt index, Outcome outcome);

#endif
