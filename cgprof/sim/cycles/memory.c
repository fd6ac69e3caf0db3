#include "sim/cycles/memory.h"

enum {
    LINES_PER_PAGE = 1 << (CORE_PAGE_BITS - CORE_LINE_BITS),
    PAGE_ENTRY_SIZE = 8,
    LONGEST_STREAM_STEP = 2, /* in lines */
    REPEATS_TO_PREFETCH = 2,
    LINES_PREFETCHED = 16 /* ahead of their use */
};

/* Where no program has memory. */
#define PAGE_TABLE ((uint64_t)1 << 56)

_Static_assert((int)CORE_LINE_SIZE == STAMP_LINE_SIZE, "the first level is a stamp cache");

/* Gives a table the next part of the zeroed `tags`, and returns the rest. */
static uint64_t *table_init(LruCache *table, TableShape shape, uint64_t *tags)
{
    const CacheGeometry geometry = {.size = shape.entries, .ways = shape.ways, .line_size = 1};
    SIM_ASSERT(is_power_of_two(geometry_sets(&geometry)));
    lru_cache_init(table, &geometry, tags);
    return tags + shape.entries;
}

static TableShape shape_of(const CacheGeometry *cache)
{
    return (TableShape){(uint32_t)geometry_lines(cache), (uint32_t)cache->ways};
}

size_t timed_memory_tag_count(const Core *core)
{
    return geometry_lines(&core->shared[LEVEL_2]) + geometry_lines(&core->shared[LEVEL_3]) +
           (size_t)2 * core->first_tlb.entries + core->second_tlb.entries;
}

void timed_memory_init(TimedMemory *memory, const Core *core, uint64_t *tags, uint64_t *fresh)
{
    SIM_ASSERT(core->misses <= CORE_MAX_MISSES);
    memory->core = core;
    memory->fresh = fresh;
    stamp_cache_init(&memory->code, &core->code, STAMP_MAX_LINES);
    stamp_cache_init(&memory->data, &core->data, STAMP_MAX_LINES);
    for (Level level = LEVEL_2; level < LEVEL_MEMORY; level++)
        tags = table_init(&memory->shared[level], shape_of(&core->shared[level]), tags);
    tags = table_init(&memory->code_tlb, core->first_tlb, tags);
    tags = table_init(&memory->data_tlb, core->first_tlb, tags);
    table_init(&memory->second_tlb, core->second_tlb, tags);
}

static uint64_t *fresh_word(const TimedMemory *memory, uint64_t page)
{
    return &memory->fresh[page / 64 % MEMORY_FRESH_WORDS];
}

void timed_memory_set_fresh(TimedMemory *memory, uint64_t start, uint64_t size, bool is_fresh)
{
    const uint64_t end = (start + size) >> CORE_PAGE_BITS;
    for (uint64_t page = (start + (1 << CORE_PAGE_BITS) - 1) >> CORE_PAGE_BITS; page < end;) {
        const uint64_t room = 64 - page % 64, count = end - page < room ? end - page : room;
        const uint64_t bits = UINT64_MAX >> (64 - count) << page % 64;
        uint64_t *word = fresh_word(memory, page);
        if (is_fresh)
            *word |= bits;
        else if (*word & bits) /* a page of zeros stays untouched */
            *word &= ~bits;
        page += count;
    }
    for (size_t way = 0; is_fresh && way < geometry_lines(&memory->core->data); way++) {
        if (memory->data.all_ways[way].start - start < size)
            stamp_cache_evict(
                &memory->data.all_ways[way]); /* a fault is looked for only on a miss */
    }
}

/* Stands for the page's place in physical memory, which spreads strides over the sets. */
static uint64_t physical_page(uint64_t address)
{
    const uint64_t page = address >> CORE_PAGE_BITS;
    return page ^ page >> 4 ^ page >> 9 ^ page >> 15;
}

/* Brings the line in, and says from where. */
static Level find_line(TimedMemory *memory, uint64_t address)
{
    const uint64_t line =
        physical_page(address) * LINES_PER_PAGE + (address >> CORE_LINE_BITS) % LINES_PER_PAGE;
    Level level = LEVEL_2;
    while (level < LEVEL_MEMORY && lru_cache_line_misses(&memory->shared[level], line))
        level++;
    return level;
}

bool timed_memory_faults(TimedMemory *memory, uint64_t address)
{
    const uint64_t page = address >> CORE_PAGE_BITS, bit = (uint64_t)1 << page % 64;
    uint64_t *word = fresh_word(memory, page);
    if (!(*word & bit))
        return false;
    *word &= ~bit;
    /* The kernel clears the page and writes its entry, which leaves them in the caches. */
    for (uint64_t line = 0; line < LINES_PER_PAGE; line++)
        find_line(memory, page << CORE_PAGE_BITS | line << CORE_LINE_BITS);
    find_line(memory, PAGE_TABLE + page * PAGE_ENTRY_SIZE);
    return true;
}

static Ticks walk_latency(TimedMemory *memory, uint64_t address)
{
    const Level level =
        find_line(memory, PAGE_TABLE + (address >> CORE_PAGE_BITS) * PAGE_ENTRY_SIZE);
    return memory->core->page_walk.latency + memory->core->levels[level].latency;
}

static Ticks translate(TimedMemory *memory, const TimedAccess *access)
{
    const Core *core = memory->core;
    const uint64_t page = physical_page(access->address);
    if (!lru_cache_line_misses(&memory->data_tlb, page))
        return access->ready;
    if (!lru_cache_line_misses(&memory->second_tlb, page))
        return access->ready + core->second_tlb_latency;
    const Ticks free = later(memory->walker_free, access->dispatched);
    memory->walker_free = free + core->page_walk.interval;
    return later(free, access->ready) + walk_latency(memory, access->address);
}

Ticks timed_memory_fetch(TimedMemory *memory, uint64_t address, Ticks now)
{
    if (!stamp_cache_line_misses(&memory->code, address, now))
        return 0;
    const Core *core = memory->core;
    const uint64_t line = address >> CORE_LINE_BITS, page = physical_page(address);
    const Timing *timing = &core->levels[find_line(memory, address)];
    const bool is_next = line == memory->last_code_miss + 1;
    memory->last_code_miss = line;
    Ticks latency = is_next ? 0 : timing->latency;
    if (lru_cache_line_misses(&memory->code_tlb, page))
        latency += lru_cache_line_misses(&memory->second_tlb, page) ? walk_latency(memory, address)
                                                                    : core->second_tlb_latency;
    return timing->interval + latency * core->fetch_percent / 100;
}

static bool continues_stride(TimedMemory *memory, const TimedAccess *access)
{
    Pattern *stride = &memory->strides[access->instruction % MEMORY_STRIDES];
    const int64_t step = (int64_t)(access->address - stride->last),
                  longest = memory->core->longest_stride;
    const bool is_short = -longest <= step && step <= longest;
    stride->repeats = step != 0 && step == stride->step ? stride->repeats + 1 : 0;
    stride->step = is_short ? (int32_t)step : 0;
    stride->last = access->address;
    return stride->repeats >= REPEATS_TO_PREFETCH;
}

static Pattern *stream_of(TimedMemory *memory, uint64_t line)
{
    return &memory->streams[physical_page(line << CORE_LINE_BITS) % MEMORY_STREAMS];
}

static bool is_near(const Pattern *stream, uint64_t line)
{
    return line - stream->last + LONGEST_STREAM_STEP <= (uint64_t)2 * LONGEST_STREAM_STEP;
}

static bool continues_stream(TimedMemory *memory, uint64_t line)
{
    Pattern *stream = stream_of(memory, line);
    const Pattern *before = stream;
    if (!is_near(before, line)) /* it may come from the page before or after */
        before = stream_of(memory, line % LINES_PER_PAGE < LINES_PER_PAGE / 2
                                       ? line - LONGEST_STREAM_STEP
                                       : line + LONGEST_STREAM_STEP);
    const int32_t direction = !is_near(before, line) ? 0 : line > before->last ? 1 : -1;
    const uint32_t repeats = direction == 0              ? 0
                             : direction == before->step ? before->repeats + 1
                                                         : 1;
    *stream = (Pattern){.last = line, .step = direction, .repeats = repeats};
    return repeats >= REPEATS_TO_PREFETCH;
}

static Arrival bring_line(TimedMemory *memory, const TimedAccess *access, Ticks translated)
{
    const Core *core = memory->core;
    const Level level = find_line(memory, access->address);
    const Timing *timing = &core->levels[level];
    const uint64_t line = access->address >> CORE_LINE_BITS;
    const bool is_in_stream = continues_stream(memory, line);
    const bool is_prefetched = continues_stride(memory, access) || is_in_stream;

    /* Lines for one or two sets arrive in turn. Beyond the core, scattered lines get less of the
     * bandwidth, and one that is written has to go back as well. */
    const bool shares_set = ((line ^ memory->last_data_miss) & memory->data.set_mask / 2) == 0;
    const unsigned halves = level > LEVEL_2 ? 2 + access->is_store + !is_prefetched
                            : shares_set    ? 4
                                            : 2;
    const Ticks transfer = timing->interval * halves / 2;
    memory->last_data_miss = line;
    const Ticks lead = is_prefetched ? (Ticks)LINES_PREFETCHED * timing->interval : 0;
    Ticks *bus = &memory->bus_free[level];
    *bus = later(*bus + lead, access->dispatched) - lead + transfer;
    if (is_prefetched)
        return (Arrival){*bus, CYCLE_MEM_STREAM};

    Ticks *buffer = &memory->buffer_free[memory->next_buffer];
    memory->next_buffer = memory->next_buffer + 1 == core->misses ? 0 : memory->next_buffer + 1;
    *buffer = later(later(*buffer, translated) + timing->latency, *bus);
    return (Arrival){*buffer, CYCLE_STALL_MEM};
}

Arrival timed_memory_access(TimedMemory *memory, const TimedAccess *access)
{
    const uint64_t start = access->address - access->address % CORE_LINE_SIZE;
    const bool misses = stamp_cache_line_misses(&memory->data, start, access->dispatched);
    Arrival *arrival =
        &memory->arrivals[stamp_cache_hinted_way(&memory->data, start) - memory->data.all_ways];
    if (!misses)
        return *arrival;
    const Ticks translated = translate(memory, access);
    *arrival = bring_line(memory, access, translated);
    arrival->time = later(arrival->time, translated);
    if (translated - access->ready > arrival->time - translated)
        arrival->cause = CYCLE_MEM_TLB;
    else if (arrival->cause == CYCLE_STALL_MEM && access->follows_miss)
        arrival->cause = CYCLE_MEM_CHAIN;
    return *arrival;
}
