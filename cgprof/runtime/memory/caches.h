/* The simulated caches, and what an access does to them once the test for a hit has failed. */
#ifndef CGPROF_RUNTIME_MEMORY_CACHES_H
#define CGPROF_RUNTIME_MEMORY_CACHES_H

#include "runtime/state/live.h"
#include "sim/stamp_cache.h"

/* The time of an access is CACHES_TICKS for each instruction so far, its own block included, plus
 * its tick. Ticks count on through blocks that add no instruction. */
enum {
    CACHES_TICKS = 127
};

/* Starts with empty caches; also empties them later. */
void caches_reset(void);
/* Whether the first level is a pair of StampCaches. If not, every test fails. */
Bool caches_are_stamped(void);
StampCache *caches_first_level(Event kind);

/* A run of probes, in one constant of the translated code. A miss then waits for no cold memory. */
typedef union {
    struct {
        UWord size : 8, kind : 2, block : BLOCK_ID_BITS, slot : SLOT_BITS;
    };
    UWord word;
} FailedTest;

FailedTest caches_failed_test(const Block *block, UInt first_probe);

/* What a failed test calls. All simulate the failed; going over a hit
 * again changes nothing. The last two are quick ones for the usual geometry. */
typedef enum {
    SIMULATOR_RUN,
    SIMULATOR_FETCH,
    SIMULATOR_DATA,
    SIMULATOR_COUNT
} Simulator;

Simulator caches_simulator(const Block *block, Event kind, Bool is_only_test);
void caches_simulate_run(Guest *guest, Addr address, ULong time, FailedTest failed);
void caches_simulate_fetch(Guest *guest, Addr address, ULong time, FailedTest failed, StampWay *hint);
void caches_simulate_data(Guest *guest, Addr address, ULong time, FailedTest failed, StampWay *hint);

/* Simulates the one run of a block that has just been counted. */
void caches_run_untested(Guest *guest, const Block *block, Addr address, UInt tick);

#endif
