/* The constants of the processor cores that the cycle model knows. */
#ifndef CGPROF_SIM_CYCLES_CORES_H
#define CGPROF_SIM_CYCLES_CORES_H

#include "sim/cycles/trace.h"
#include "sim/geometry.h"

/* Goes up with any change to a constant or a rule that can move a count. */
#define CYCLE_MODEL_VERSION 1

/* Time is counted in fractions of a cycle. Every duration here is even. */
typedef uint64_t Ticks;

enum {
    TICKS_PER_CYCLE = 256,
    CORE_LINE_BITS = 6,
    CORE_LINE_SIZE = 1 << CORE_LINE_BITS,
    CORE_PAGE_BITS = 12,
    CORE_MAX_WINDOW = 512,
    CORE_MAX_STORES = 128,
    CORE_MAX_MISSES = 32
};

typedef enum {
    LEVEL_2,
    LEVEL_3,
    LEVEL_MEMORY,
    LEVEL_COUNT
} Level;

typedef struct {
    uint32_t latency;
    uint32_t interval; /* between two, when none waits for another */
} Timing;

typedef struct {
    uint32_t entries, ways;
} TableShape;

/* All times are in ticks. */
typedef struct {
    const char *name;

    uint32_t slot;   /* one instruction's share of a cycle */
    uint32_t window; /* slots in flight */
    Timing uops[UOP_KIND_COUNT];

    uint32_t mispredict;
    /* What the front end needs for a taken branch; for a call, a return or an indirect jump; and
     * for one of those whose target has varied. */
    uint32_t taken, taken_call, taken_varying;
    uint32_t unknown_target; /* and more, if the branch is not in the target buffer */
    uint32_t targets;
    uint32_t fetch_percent; /* of a code miss's latency: the rest is hidden by fetching ahead */

    CacheGeometry code, data, shared[LEVEL_MEMORY];
    Timing levels[LEVEL_COUNT];       /* of a line from there, on top of a first-level hit */
    uint32_t misses;                  /* that can be under way at once */
    uint32_t stores;                  /* likewise */
    uint32_t longest_stride;          /* that is prefetched, in bytes */
    uint32_t forward, forward_vector; /* from a store's value to a load's */
    uint32_t forward_failed;          /* if the load needs more than the store has */
    uint32_t string_start;

    TableShape first_tlb, second_tlb;
    uint32_t second_tlb_latency;
    Timing page_walk; /* without fetching the page's entry */
    uint32_t page_fault;
} Core;

/* The default comes first, and NULL last. */
extern const Core *const cores[];

#endif
