/* When the cycle model's data and code arrive: three levels of cache, two of TLB, and prefetching.
 *
 * A miss takes its level's latency, and one of a few buffers for that long, so independent misses
 * overlap. A miss that continues a stream within a page, or an instruction's stride, counts as
 * prefetched: it pays only for its level's bandwidth. Accesses come in program order, each with the
 * time of its dispatch, which never goes back, and the time at which its address is ready. */
#ifndef CGPROF_SIM_CYCLES_MEMORY_H
#define CGPROF_SIM_CYCLES_MEMORY_H

#include "cgprof_cycles.h"
#include "sim/cycles/cores.h"
#include "sim/lru_cache.h"

enum {
    MEMORY_ARRIVALS = 256,
    MEMORY_STREAMS = 64,
    MEMORY_STRIDES = 256,
    MEMORY_PAGE_NUMBER_BITS = 27 /* pages that are 512 GiB apart share a bit */
};

#define MEMORY_FRESH_WORDS ((size_t)1 << (MEMORY_PAGE_NUMBER_BITS - 6))

/* When a line is in the first level, and what is to blame for the wait. */
typedef struct {
    Ticks time;
    CycleEvent cause;
} Arrival;

typedef struct {
    uint64_t line;
    Arrival arrival;
} LineArrival;

typedef struct {
    uint64_t last;
    int32_t step;
    uint32_t repeats;
} Pattern;

typedef struct {
    const Core *core;
    LruCache code, data, shared[LEVEL_MEMORY], code_tlb, data_tlb, second_tlb;
    uint64_t *fresh; /* a bit for each page whose next touch is a fault */
    Ticks bus_free[LEVEL_COUNT], walker_free;
    Ticks buffer_free[CORE_MAX_MISSES];
    unsigned next_buffer;
    uint64_t last_code_miss;
    LineArrival arrivals[MEMORY_ARRIVALS];
    Pattern streams[MEMORY_STREAMS], strides[MEMORY_STRIDES];
} TimedMemory;

typedef struct {
    uint64_t address;
    uint64_t instruction; /* tells it from others */
    Ticks dispatched, ready;
    bool is_store;
} TimedAccess;

static inline Ticks later(Ticks a, Ticks b)
{
    return a > b ? a : b;
}

/* Gives a table the next part of the zeroed `tags`, and returns the rest. */
uint64_t *table_init(LruCache *table, TableShape shape, uint64_t *tags);

size_t timed_memory_tag_count(const Core *core);
/* All three are zeroed; `fresh` has MEMORY_FRESH_WORDS, and can also be kept from before. */
void timed_memory_init(TimedMemory *memory, const Core *core, uint64_t *tags, uint64_t *fresh);
/* Says whether the next touch of each page that lies wholly in a range is a fault. */
void timed_memory_set_fresh(TimedMemory *memory, uint64_t start, uint64_t size, bool is_fresh);

/* Stands for the page's place in physical memory, which spreads strides over the sets. */
static inline uint64_t physical_page(uint64_t address)
{
    const uint64_t page = address >> CORE_PAGE_BITS;
    return page ^ page >> 4 ^ page >> 9 ^ page >> 15;
}

static inline bool table_misses(LruCache *table, uint64_t key)
{
    return table->tags[(key & table->set_mask) * table->ways] != key + 1 &&
           lru_cache_line_misses(table, key);
}

/* How long the front end waits for a line of code that has missed the first level. */
Ticks timed_memory_fetch(TimedMemory *memory, uint64_t address);
/* These three are for an access that has missed the first TLB, or the first cache. */
bool timed_memory_faults(TimedMemory *memory, uint64_t address);
Ticks timed_memory_translate(TimedMemory *memory, const TimedAccess *access);
Arrival timed_memory_miss(TimedMemory *memory, const TimedAccess *access);

#endif
