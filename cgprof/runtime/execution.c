#include "runtime/execution.h"

#include "base/memory.h"
#include "base/options.h"
#include "runtime/frames.h"
#include "sim/lru_cache.h"
#include "sim/stamp_cache.h"

/* The first level is a pair of stamp caches if both fit, and else a pair of plain ones. */
static Bool stamped;
static StampCache stamped_i1, stamped_d1;
static LruCache plain_i1, plain_d1, last_level;

static void reset_lru_cache(LruCache *cache, const CacheGeometry *geometry)
{
    const SizeT size = geometry_lines(geometry) * sizeof *cache->tags;
    memory_release_pages(cache->tags, size);
    lru_cache_init(cache, geometry, memory_pages(size));
}

void execution_reset_caches(void)
{
    if (!options.cache_sim)
        return;
    stamped = stamp_cache_fits(&options.i1) && stamp_cache_fits(&options.d1);
    if (stamped) {
        stamp_cache_init(&stamped_i1, &options.i1);
        stamp_cache_init(&stamped_d1, &options.d1);
    } else {
        reset_lru_cache(&plain_i1, &options.i1);
        reset_lru_cache(&plain_d1, &options.d1);
    }
    reset_lru_cache(&last_level, &options.ll);
}

Bool execution_tests_runs(void)
{
    return stamped;
}

static NEVER_INLINE void first_level_missed(Block *block, const Probe *probe, Addr address)
{
    const Bool both_missed = lru_cache_misses(&last_level, address, probe->size);
    if (!running.collecting)
        return;
    const Event event = probe->kind + EVENT_MISS_STEP;
    Site *payer = block->function->is_skipped ? frames_payer(block->function) : NULL;
    if (UNLIKELY(payer != NULL)) {
        frames_charge_site(running.top, payer, event, 1);
        frames_charge_site(running.top, payer, event + EVENT_MISS_STEP, both_missed);
        return;
    }
    if (UNLIKELY(block->miss_slot == 0)) {
        block->miss_slot = slots_take_rare(2 * block->probe_count);
        live_counts();
    }
    const Slot slot = block->miss_slot + 2 * (probe - block->probes);
    frames_charge(slot, event, 1);
    if (both_missed)
        frames_charge(slot + 1, event + EVENT_MISS_STEP, 1);
}

ALWAYS_INLINE void count(Shared *shared, const Block *block, Bool has_data)
{
    shared->running = NULL;
    shared->counts[block->slot]++;
    shared->clock[EVENT_IR] += block->cost[EVENT_IR];
    if (has_data) {
        shared->clock[EVENT_DR] += block->cost[EVENT_DR];
        shared->clock[EVENT_DW] += block->cost[EVENT_DW];
    }
}

ALWAYS_INLINE Addr probed_address(const Guest *guest, const Block *block, const Probe *probe)
{
    return (probe->kind == EVENT_IR ? block->address : guest->cells[probe->cell]) + probe->offset;
}

static void run_with_plain_caches(Guest *guest, Block *block)
{
    live = guest;
    count(&guest->shared, block, True);
    for (const Probe *probe = block->probes; probe < block->probes + block->probe_count; probe++) {
        const Addr address = probed_address(guest, block, probe);
        if (lru_cache_misses(probe->kind == EVENT_IR ? &plain_i1 : &plain_d1, address, probe->size))
            first_level_missed(block, probe, address);
    }
}

/* The clocks are the stamp caches' time: Ir for fetches, and Dr + Dw for data. */
ALWAYS_INLINE ULong data_time(const Shared *shared)
{
    return shared->clock[EVENT_DR] + shared->clock[EVENT_DW];
}

/* Goes through a counted block's probes in program order, after a quick test failed. Going over a
 * hit for a second time changes nothing. */
ALWAYS_INLINE void replay(Guest *guest, Block *block, Bool with_fetches, UInt first_cell)
{
    live = guest;
    const ULong fetch_time = guest->shared.clock[EVENT_IR] - block->instruction_count;
    ULong time = data_time(&guest->shared) - block->cost[EVENT_DR] - block->cost[EVENT_DW];
    for (const Probe *probe = block->probes; probe < block->probes + block->probe_count; probe++) {
        if (probe->kind == EVENT_IR) {
            const Addr address = block->address + probe->offset;
            if (with_fetches && stamp_cache_misses(&stamped_i1, address, probe->size,
                                                   fetch_time + probe->instruction))
                first_level_missed(block, probe, address);
            continue;
        }
        const Addr address = guest->cells[probe->cell] + probe->offset;
        if (probe->cell >= first_cell &&
            stamp_cache_misses(&stamped_d1, address, probe->size, time))
            first_level_missed(block, probe, address);
        time++;
    }
}

static NEVER_INLINE void replay_all(Guest *guest, Block *block)
{
    replay(guest, block, True, 0);
}

static NEVER_INLINE void replay_data(Guest *guest, Block *block, UInt failed_cell)
{
    /* The cell before may be the start of the same run. */
    replay(guest, block, False, failed_cell - (failed_cell > 0));
}

ALWAYS_INLINE void run(Guest *guest, Block *block, UInt lines, UInt cells)
{
    const ULong fetch_time = guest->shared.clock[EVENT_IR], time = data_time(&guest->shared);
    count(&guest->shared, block, cells > 0);
    const Addr first_line = block->address >> STAMP_LINE_BITS;
#pragma GCC unroll 2
    for (UInt i = 0; i < lines; i++) {
        if (!stamp_cache_hinted_hit(&stamped_i1, first_line + i, first_line + i,
                                    fetch_time + i / STAMP_MIN_SETS)) {
            replay_all(guest, block);
            return;
        }
    }
#pragma GCC unroll 8
    for (UInt i = 0; i < cells; i++) {
        const Addr first = guest->cells[i], last = first + block->cell_spans[i];
        if (!stamp_cache_hinted_hit(&stamped_d1, first >> STAMP_LINE_BITS, last >> STAMP_LINE_BITS,
                                    time + i)) {
            replay_data(guest, block, i);
            return;
        }
    }
}

static void run_any(Guest *guest, Block *block)
{
    run(guest, block, block->line_count, block->cell_count);
}

#define FOR_EACH_CELL_COUNT(APPLY, lines)                                                          \
    APPLY(lines, 0)                                                                                \
    APPLY(lines, 1) APPLY(lines, 2) APPLY(lines, 3) APPLY(lines, 4) APPLY(lines, 5)                \
        APPLY(lines, 6) APPLY(lines, 7) APPLY(lines, 8)
#define FOR_EACH_SHAPE(APPLY)                                                                      \
    FOR_EACH_CELL_COUNT(APPLY, 0) FOR_EACH_CELL_COUNT(APPLY, 1) FOR_EACH_CELL_COUNT(APPLY, 2)

#define DEFINE_HELPER(lines, cells)                                                                \
    static void run_##lines##_##cells(Guest *guest, Block *block)                                  \
    {                                                                                              \
        run(guest, block, lines, cells);                                                           \
    }
FOR_EACH_SHAPE(DEFINE_HELPER)

BlockHelper *execution_helper(const Block *block)
{
#define LIST_HELPER(lines, cells) [lines][cells] = run_##lines##_##cells,
    static BlockHelper *const helpers[][BLOCK_MAX_CELLS + 1] = {FOR_EACH_SHAPE(LIST_HELPER)};
    if (!stamped)
        return run_with_plain_caches;
    const Bool listed = block->line_count < COUNT_OF(helpers) &&
                        helpers[block->line_count][block->cell_count] != NULL;
    return listed ? helpers[block->line_count][block->cell_count] : run_any;
}

static void move_to_payer(const Block *block, Long executions)
{
    Site *payer = frames_payer(block->function);
    if (payer == NULL)
        return;
    if (UNLIKELY(payer->cost_slot == 0)) {
        site_cost_slot(payer);
        live_counts();
    }
    ULong *counts = live->shared.counts;
    counts[block->slot] -= executions;
    for (UInt i = 0; i < CLOCK_COUNT; i++)
        counts[payer->cost_slot + i] += executions * block->cost[i];
}

void execution_charge_payer(Guest *guest, Block *block)
{
    live = guest;
    move_to_payer(block, 1);
}

static void count_again(const Block *block, Long executions)
{
    live_counts()[block->slot] += executions;
    for (UInt i = 0; i < CLOCK_COUNT; i++)
        live->shared.clock[i] += executions * block->cost[i];
    move_to_payer(block, executions);
}

void execution_count_interrupted(Addr ip)
{
    const Block *block = live->shared.running;
    if (block == NULL)
        return;
    live->shared.running = NULL;
    const Instruction *instructions = block_instructions(block);
    UInt completed = 0;
    Addr address = block->address;
    while (completed < block->instruction_count && address != ip)
        address += instructions[completed++].length;
    if (address != ip)
        return;
    if (completed > 0)
        count_again(block_prefix(block, completed), 1);
    else if (block->resumes) /* it will start over */
        count_again(block_first_instruction(block), -1);
}
