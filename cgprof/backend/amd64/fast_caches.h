/* The caches of runtime/memory/caches.h, in forms that machine code can test quickly, and what an
 * access does to them once that test has run. The outcomes are those of sim/hierarchy.h. A level
 * of an unusual shape stays in the plain model. */
#ifndef CGPROF_BACKEND_AMD64_FAST_CACHES_H
#define CGPROF_BACKEND_AMD64_FAST_CACHES_H

#include "runtime/state/live.h"
#include "sim/stamp_cache.h"

/* The time of an access is TICKS_PER_INSTRUCTION for each instruction so far, its own block
 * included, plus its tick. Ticks count on through blocks that add no instruction. */
enum {
    TICKS_PER_INSTRUCTION = 127
};

void fast_caches_reset(void);
/* Whether the first level is a pair of StampCaches. If not, every test fails. */
Bool fast_caches_are_stamped(void);
StampCache *fast_caches_first_level(Event kind);

/* A run of accesses, in one constant of the translated code. A miss then waits for no cold memory.
 */
typedef union {
    struct {
        UWord size : 8, kind : 2, is_alone : 1, is_skipped : 1, block : BLOCK_ID_BITS,
                                                                        slot : SLOT_BITS;
    };
    UWord word;
} PackedRun;

PackedRun fast_caches_pack_run(const Block *block, UInt first_access);

/* What a failed test calls. All simulate the whole run, since going over a hit again changes
 * nothing. The last two are faster, and only for the usual geometry. */
typedef enum {
    SIMULATOR_RUN,
    SIMULATOR_FETCH,
    SIMULATOR_DATA,
    SIMULATOR_COUNT
} Simulator;

Simulator fast_caches_simulator(const Block *block, Event kind, Bool is_only_test);
void fast_caches_simulate_run(Guest *guest, Addr address, ULong time, PackedRun run);
void fast_caches_simulate_fetch(Guest *guest, Addr address, ULong time, PackedRun run,
                                StampWay *hint);
void fast_caches_simulate_data(Guest *guest, Addr address, ULong time, PackedRun run,
                               StampWay *hint);

/* For Backend.after_data_miss. */
void fast_caches_after_data_miss(Block *block, UInt access, Addr address);

/* Does STEP_COUNT_IF, once the guard has held. */
void fast_caches_count_guarded(Guest *guest, Block *block, Addr address, UWord tick);

#endif
