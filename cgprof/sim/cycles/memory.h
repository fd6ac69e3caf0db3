/* When the cycle model's data and code arrive: three levels of cache, two of TLB, and prefetching.
 *
 * A miss takes its level's latency, and one of a few buffers for that long, so independent misses
 * overlap. A miss that continues a stream within a page, or an instruction's stride, counts as
 * prefetched: it pays only for its level's bandwidth. Accesses come in program order, each with the
 * time of its dispatch, which never goes back, and the time at which its address is ready. A hit in
 * the first level needs no translation. */
#ifndef CGPROF_SIM_CYCLES_MEMORY_H
#define CGPROF_SIM_CYCLES_MEMORY_H

#include "cgprof_cycles.h"
#include "sim/cycles/cores.h"
#include "sim/lru_cache.h"
#include "sim/stamp_cache.h"

enum {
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
    uint64_t last;
    int32_t step;
    uint32_t repeats;
} Pattern;

typedef struct {
    const Core *core;
    LruCache shared[LEVEL_MEMORY], code_tlb, data_tlb, second_tlb;
    uint64_t *fresh; /* a bit for each page whose next touch is a fault */
    Ticks bus_free[LEVEL_COUNT], walker_free;
    Ticks buffer_free[CORE_MAX_MISSES];
    unsigned next_buffer;
    uint64_t last_code_miss, last_data_miss; /* lines */
    Pattern streams[MEMORY_STREAMS], strides[MEMORY_STRIDES];
    Arrival arrivals[STAMP_MAX_LINES]; /* of the lines in `data`, by way */
    StampCache code, data;
} TimedMemory;

typedef struct {
    uint64_t address;
    uint64_t instruction; /* tells it from others */
    Ticks dispatched, ready;
    bool is_store;
    bool follows_miss; /* its address has just come from one */
} TimedAccess;

static inline Ticks later(Ticks a, Ticks b)
{
    return a > b ? a : b;
}

size_t timed_memory_tag_count(const Core *core);
/* All three are zeroed; `fresh` has MEMORY_FRESH_WORDS, and can also be kept from before. */
void timed_memory_init(TimedMemory *memory, const Core *core, uint64_t *tags, uint64_t *fresh);
/* Says whether the next touch of each page that lies wholly in a range is a fault. */
void timed_memory_set_fresh(TimedMemory *memory, uint64_t start, uint64_t size, bool is_fresh);

/* How long the front end waits for the line of code that starts there. */
Ticks timed_memory_fetch(TimedMemory *memory, uint64_t address, Ticks now);
/* Whether the address's page faults; it will not again. */
bool timed_memory_faults(TimedMemory *memory, uint64_t address);
/* When the line of the access's first byte is in the first level. */
Arrival timed_memory_access(TimedMemory *memory, const TimedAccess *access);

/* The way that holds all of these bytes, in the usual case that its hint is right. Else NULL. */
static inline StampWay *hinted_hit(StampCache *cache, uint64_t address, uint64_t size, Ticks now)
{
    StampWay *way = stamp_cache_hinted_way(cache, address);
    if (__builtin_expect(address - way->start > CORE_LINE_SIZE - size, 0))
        return NULL;
    way->stamp = now;
    return way;
}

#endif
