/* The cycle model: an out-of-order core. Traces go in, in the order in which they run, and cycles
 * come out, each with an instruction and a cause. It knows nothing of who is charged.
 *
 * Nothing is stepped cycle by cycle. There are two clocks, and each uop gets the time of its
 * result:
 * - `dispatched` advances by a slot for each instruction. It waits for the front end, for a
 *   mispredicted branch, and for the uop that is a window earlier to retire.
 * - A uop starts when it is dispatched, its inputs are ready and its unit is free.
 * - `retired` is the model's time. It too advances by a slot for each instruction, which is useful
 *   work, and it waits for each uop's result, which is a stall.
 *
 * By the time that a uop is the oldest, all its inputs are there. So whatever wait remains is its
 * own, and is charged to its instruction, where a sampling profiler would also find it.
 *
 * A unit is a queue that is fed at dispatch: it limits the rate of its uops, and one that waits
 * long for an input does not hold up the others. A trace takes time in proportion to its uops. */
#ifndef CGPROF_SIM_CYCLES_PIPELINE_H
#define CGPROF_SIM_CYCLES_PIPELINE_H

#include "sim/cycles/branches.h"
#include "sim/cycles/memory.h"

typedef enum {
    UNIT_ALU,
    UNIT_BRANCH,
    UNIT_MULTIPLIER,
    UNIT_DIVIDER,
    UNIT_VECTOR,
    UNIT_FLOAT_ADDER,
    UNIT_FLOAT_MULTIPLIER,
    UNIT_FLOAT_DIVIDER,
    UNIT_MICROCODE,
    UNIT_LOAD,
    UNIT_STORE,
    UNIT_COUNT
} Unit;

enum {
    STORE_GRAIN = 4, /* in bytes */
    STORE_GRAINS = 2048,
    MAX_CHARGES = 5 * TRACE_MAX_UOPS
};

typedef struct {
    uint64_t address, end;
    Ticks ready;     /* its value */
    Ticks committed; /* to the cache */
} PendingStore;

/* So much of one event. Unlike in a profile, no event includes another. */
typedef struct {
    uint32_t amount;
    uint8_t event, instruction;
} Charge;

typedef struct {
    const Core *core;
    Ticks dispatched, retired, fetched, committed;
    CycleEvent commit_cause;
    uint64_t uop_count, store_count, fetched_line;
    Ticks unit_free[UNIT_COUNT];
    Ticks unpaid[CYCLE_EVENT_COUNT]; /* fractions of a cycle that have yet to be charged */
    Ticks cells[CELL_COUNT];
    Ticks retirements[CORE_MAX_WINDOW];
    PendingStore stores[CORE_MAX_STORES];
    uint8_t latest_store[STORE_GRAINS + UOP_MAX_SIZE / STORE_GRAIN]; /* by address */
    LruCache targets;
    TimedMemory memory;
    BranchPredictor predictor;

    /* What the latest trace cost. */
    uint32_t work;
    unsigned charge_count;
    Charge charges[MAX_CHARGES];
} Pipeline;

size_t pipeline_tag_count(const Core *core);
/* The pipeline and the tags are zeroed. For `fresh`, see timed_memory_init. */
void pipeline_init(Pipeline *pipeline, const Core *core, uint64_t *tags, uint64_t *fresh);
/* Takes an address for each uop that has one, and the address of the next instruction. */
void pipeline_run(Pipeline *pipeline, const Trace *trace, const uint64_t *addresses, uint64_t next);

#endif
