/* The cycle model: an out-of-order core. Traces go in, in the order in which they run, and cycles
 * come out, each with an instruction and a cause. It knows nothing of who is charged.
 *
 * Nothing is stepped cycle by cycle. There are two clocks, and each uop gets the time of its
 * result:
 * - `dispatched` advances by a slot for each instruction, a trace at a time. It waits for the front
 *   end, for a mispredicted branch, for a busy unit, for room among the stores, and for the trace
 * that is a window earlier to retire.
 * - A uop starts when it is dispatched and its inputs are ready.
 * - `retired` is the model's time. It too advances by a slot for each instruction, which is useful
 *   work. It waits for each uop's result and follows a late dispatch, and those are the stalls.
 *
 * By the time that a uop is the oldest, all its inputs are there. So whatever wait remains is its
 * own, and is charged to its instruction, where a sampling profiler would also find it.
 *
 * A trace takes time in proportion to its uops. */
#ifndef CGPROF_SIM_CYCLES_PIPELINE_H
#define CGPROF_SIM_CYCLES_PIPELINE_H

#include "sim/cycles/memory.h"
#include "sim/cycles/prepare.h"

enum {
    STORE_GRAIN = 4, /* in bytes */
    STORE_GRAINS = 2048,
    WINDOW_GRAIN = 4, /* in slots */
    WINDOW_GRAINS = 2 * CORE_MAX_WINDOW / WINDOW_GRAIN,
    MAX_CHARGES = 5 * TRACE_MAX_UOPS
};

typedef struct {
    uint64_t address, end;
    Ticks addressed; /* when the registers in its address were ready */
    Ticks ready;     /* its value */
    Ticks committed; /* to the cache */
} PendingStore;

/* Unlike in a profile, no event includes another. A misprediction counts like a cycle. */
typedef struct {
    uint32_t ticks;
    uint8_t event, instruction;
} Charge;

typedef struct {
    Core core;
    Ticks dispatched, retired, fetched, committed;
    CycleEvent commit_cause;
    uint64_t slot_count, store_count;
    const Trace *trace;
    Charge *charges_end; /* of the latest trace */
    Ticks unit_free[UNIT_COUNT];
    Ticks unpaid[CYCLE_EVENT_COUNT]; /* fractions of a cycle */
    Ticks cells[CELL_COUNT];
    Ticks retirements[WINDOW_GRAINS];
    PendingStore stores[CORE_MAX_STORES];
    uint8_t latest_store[STORE_GRAINS + UOP_MAX_SIZE / STORE_GRAIN]; /* by address */
    Charge charges[MAX_CHARGES];
    BranchPredictor predictor;
    TimedMemory memory;
} Pipeline;

/* The pipeline is zeroed. For `tags` and `fresh` see timed_memory_init, and for `queued`
 * branches_init. */
void pipeline_init(Pipeline *pipeline, const Core *core, uint64_t *tags, uint64_t *fresh,
                   uint64_t queued);
/* Takes a prepared trace, an address for each uop that has one, and the address of the next
 * instruction. Leaves the stalls in `charges`. */
void pipeline_run(Pipeline *pipeline, Trace *trace, const uint64_t *addresses, uint64_t next);

/* Keeps the fraction for the next time, so that nothing is lost. */
static inline uint64_t pipeline_whole_cycles(Pipeline *pipeline, CycleEvent event, Ticks ticks)
{
    const Ticks owed = pipeline->unpaid[event] + ticks;
    pipeline->unpaid[event] = owed % TICKS_PER_CYCLE;
    return owed / TICKS_PER_CYCLE;
}

static inline Ticks pipeline_work(const Pipeline *pipeline, const Trace *trace)
{
    return (Ticks)trace->slots * pipeline->core.slot;
}

#endif
