#include "runtime/caches.h"

#include "base/memory.h"
#include "base/options.h"
#include "runtime/frames.h"
#include "sim/lru_cache.h"
#include "sim/vector_cache.h"

StampCache stamped_i1, stamped_d1;
static Bool stamped;
static LruCache plain_i1, plain_d1, plain_ll;
static VectorCache vector_ll; /* if it has sets */

static void reset_lru_cache(LruCache *cache, const CacheGeometry *geometry)
{
    const SizeT size = geometry_lines(geometry) * sizeof *cache->tags;
    memory_release_pages(cache->tags, size);
    lru_cache_init(cache, geometry, memory_pages(size));
}

void caches_reset(void)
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
    if (vector_cache_fits(&options.ll)) {
        const SizeT size = geometry_sets(&options.ll) * sizeof(VectorSet);
        memory_release_pages(vector_ll.sets, size);
        vector_cache_init(&vector_ll, &options.ll, memory_pages(size));
    } else {
        reset_lru_cache(&plain_ll, &options.ll);
    }
}

Bool caches_are_stamped(void)
{
    return stamped;
}

/* False if the block is not skipped after all. */
static NEVER_INLINE Bool charge_payer(const Block *block, Event event, Bool both_missed)
{
    Site *payer = frames_payer(block->function);
    if (payer != NULL) {
        frames_charge_site(running.top, payer, event, 1);
        frames_charge_site(running.top, payer, event + EVENT_MISS_STEP, both_missed);
    }
    return payer != NULL;
}

static NEVER_INLINE void first_level_missed(Block *block, const Probe *probe, Addr address)
{
    const Bool both_missed = LIKELY(vector_ll.sets != NULL)
                                 ? vector_cache_misses(&vector_ll, address, probe->size)
                                 : lru_cache_misses(&plain_ll, address, probe->size);
    const Event event = probe->kind + EVENT_MISS_STEP;
    if (UNLIKELY(!running.collecting ||
                 (block->is_skipped && charge_payer(block, event, both_missed))))
        return;
    if (UNLIKELY(block->miss_slot == 0)) {
        block->miss_slot = slots_take_rare(2 * block->probe_count);
        live_counts();
    }
    const Slot slot = block->miss_slot + 2 * (probe - block->probes);
    frames_charge(slot, event, 1);
    if (both_missed)
        frames_charge(slot + 1, event + EVENT_MISS_STEP, 1);
}

ALWAYS_INLINE void access(Block *block, const Probe *probe, Addr base, StampCache *cache,
                          ULong time)
{
    const Addr address = base + probe->offset;
    if (stamp_cache_misses(cache, address, probe->size, time))
        first_level_missed(block, probe, address);
}

/* Returns the first fetch that is of a later instruction. */
ALWAYS_INLINE UInt fetch_through(Block *block, UInt fetch, UInt instruction)
{
    const ULong time = live->shared.clock[EVENT_IR] - block->instruction_count;
    for (; fetch < block->fetch_count && block->probes[fetch].instruction <= instruction; fetch++) {
        const Probe *probe = &block->probes[fetch];
        access(block, probe, block->address, &stamped_i1, time + probe->instruction);
    }
    return fetch;
}

/* Fetches and data meet only in the last level, so a fetch waits until data may miss. */
ALWAYS_INLINE void run_from(Guest *guest, Block *block, Bool with_fetches, UInt cell)
{
    live = guest;
    const ULong time =
        caches_data_time(&guest->shared) - block->cost[EVENT_DR] - block->cost[EVENT_DW];
    const Probe *const end = &block->probes[block->probe_count];
    UInt fetch = 0;
    for (Bool failed = !with_fetches; cell < block->cell_count; cell++, failed = False) {
        if (!failed && caches_cell_hits(guest->cells[cell], block->cells[cell].span, time + cell))
            continue;
        const Probe *probe = &block->probes[block->fetch_count + block->cells[cell].first_probe];
        const UInt run = probe->cell;
        do {
            if (with_fetches)
                fetch = fetch_through(block, fetch, probe->instruction);
            access(block, probe, guest->cells[run], &stamped_d1, time + cell);
        } while (++probe < end && probe->cell == run);
    }
    if (with_fetches)
        fetch_through(block, fetch, BLOCK_MAX_INSTRUCTIONS);
}

/* Little of what a miss touches is in the host's cache, so all of it is asked for at once. */
ALWAYS_INLINE void prefetch_for_miss(const Guest *guest, const Block *block, Addr address)
{
    vector_cache_prefetch(&vector_ll, address);
    __builtin_prefetch(block->probes);
    __builtin_prefetch(&running.top->context->cost[EVENT_D1MW]);
    __builtin_prefetch(&guest->shared.counts[block->miss_slot]);
}

void caches_run_block(Guest *guest, Block *block, Addr suspect)
{
    prefetch_for_miss(guest, block, suspect);
    run_from(guest, block, True, 0);
}

void caches_run_data(Guest *guest, Block *block, UInt first_cell)
{
    prefetch_for_miss(guest, block, guest->cells[first_cell]);
    run_from(guest, block, False, first_cell);
}

void caches_run_plain(Guest *guest, Block *block)
{
    live = guest;
    const Probe *fetch = block->probes, *const fetches_end = fetch + block->fetch_count;
    const Probe *data = fetches_end, *const data_end = &block->probes[block->probe_count];
    while (fetch < fetches_end || data < data_end) {
        const Bool fetches =
            data == data_end || (fetch < fetches_end && fetch->instruction <= data->instruction);
        const Probe *probe = fetches ? fetch++ : data++;
        const Addr address = (fetches ? block->address : guest->cells[probe->cell]) + probe->offset;
        if (lru_cache_misses(fetches ? &plain_i1 : &plain_d1, address, probe->size))
            first_level_missed(block, probe, address);
    }
}
