#include "runtime/memory/caches.h"

#include "base/memory.h"
#include "options/options.h"
#include "runtime/state/frames.h"
#include "sim/lru_cache.h"
#include "backend/amd64/vector_cache.h"

/* Two hot lines that share a hint take turns on the slow path. Code reads only its own few hints,
 * so it gets enough to keep a program and its libraries apart. Data reads them all. */
enum {
    CODE_HINTS = STAMP_MAX_HINTS,
    DATA_HINTS = 1 << 13
};

static StampCache stamped_i1, stamped_d1;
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
        stamp_cache_init(&stamped_i1, &options.i1, CODE_HINTS);
        stamp_cache_init(&stamped_d1, &options.d1, DATA_HINTS);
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

StampCache *caches_first_level(Event kind)
{
    return kind == EVENT_IR ? &stamped_i1 : &stamped_d1;
}

FailedTest caches_failed_test(const Block *block, UInt first_probe)
{
    const Probe *probe = &block->probes[first_probe];
    FailedTest failed = {
        .kind = probe->kind, .block = block->id, .slot = block->miss_slot + first_probe};
    do
        failed.size = VG_MAX(failed.size, probe->offset + probe->size);
    while (probe++->has_next);
    return failed;
}

Simulator caches_simulator(const Block *block, Event kind, Bool is_only_test)
{
    if (block->is_skipped || !stamped || caches_first_level(kind)->ways != STAMP_USUAL_WAYS ||
        vector_ll.sets == NULL || vector_ll.line_bits != STAMP_LINE_BITS)
        return SIMULATOR_RUN;
    return kind != EVENT_IR ? SIMULATOR_DATA : is_only_test ? SIMULATOR_FETCH : SIMULATOR_RUN;
}

/* False if the block is not skipped after all. */
static NEVER_INLINE Bool charge_caller(const Block *block, Event event, Bool both_missed)
{
    Site *charged = frames_skipping_site(block->function);
    if (charged != NULL) {
        frames_charge_site(running.top, charged, event, 1);
        frames_charge_site(running.top, charged, event + EVENT_MISS_STEP, both_missed);
    }
    return charged != NULL;
}

static NEVER_INLINE void charge_probe(Block *block, UInt probe, Bool both_missed)
{
    const Event event = block->probes[probe].kind + EVENT_MISS_STEP;
    if (!running.collecting || (block->is_skipped && charge_caller(block, event, both_missed)))
        return;
    frames_charge(block->miss_slot + probe, event, 1);
    if (!both_missed)
        return;
    if (block->last_level_slot == 0) {
        block->last_level_slot = slots_take_cold(block->probe_count);
        live_counts();
    }
    frames_charge(block->last_level_slot + probe, event + EVENT_MISS_STEP, 1);
}

static Bool first_level_misses(const Probe *probe, Addr address, ULong time)
{
    if (stamped)
        return stamp_cache_misses(caches_first_level(probe->kind), address, probe->size, time);
    return lru_cache_misses(probe->kind == EVENT_IR ? &plain_i1 : &plain_d1, address, probe->size);
}

static Bool last_level_misses(Addr address, UInt size)
{
    return vector_ll.sets != NULL ? vector_cache_misses(&vector_ll, address, size)
                                  : lru_cache_misses(&plain_ll, address, size);
}

NEVER_INLINE void caches_simulate_run(Guest *guest, Addr address, ULong time, FailedTest failed)
{
    Block *block = block_get(failed.block);
    const Probe *probe = &block->probes[failed.slot - block->miss_slot];
    live = guest;
    do {
        if (first_level_misses(probe, address + probe->offset, time))
            charge_probe(block, probe - block->probes,
                         last_level_misses(address + probe->offset, probe->size));
    } while (probe++->has_next);
}

static NEVER_INLINE void charge_both_levels(FailedTest failed)
{
    Block *block = block_get(failed.block);
    charge_probe(block, failed.slot - block->miss_slot, True);
}

/* Every call here is a last act, which leaves the fast path no registers to save. */
ALWAYS_INLINE void charge_inline(Guest *guest, FailedTest failed, Event kind, Bool both_missed)
{
    live = guest;
    if (UNLIKELY(both_missed))
        charge_both_levels(failed);
    else if (LIKELY(running.collecting))
        frames_charge(failed.slot, kind + EVENT_MISS_STEP, 1);
}

static NEVER_INLINE void fetch_from_last_level(Guest *guest, Addr address, FailedTest failed)
{
    charge_inline(guest, failed, EVENT_IR,
                   vector_cache_misses(&vector_ll, address, failed.size));
}

/* An instruction that starts in the line before is in the first level there, but the last level
 * sees both lines. Code mostly finds its line the newest of a set. */
void caches_simulate_fetch(Guest *guest, Addr address, ULong time, FailedTest failed, StampWay *hint)
{
    const Addr line = (address + failed.size - 1) >> STAMP_LINE_BITS;
    if (UNLIKELY(!stamp_cache_is_absent(&stamped_i1, hint, line << STAMP_LINE_BITS))) {
        caches_simulate_run(guest, address, time, failed);
        return;
    }
    __builtin_prefetch(&guest->shared.counts[failed.slot]);
    const Bool are_newest = vector_cache_is_newest(&vector_ll, address >> STAMP_LINE_BITS) &&
                            vector_cache_is_newest(&vector_ll, line);
    stamp_cache_replace_oldest(&stamped_i1, hint, line << STAMP_LINE_BITS, time);
    if (are_newest)
        charge_inline(guest, failed, EVENT_IR, False);
    else
        fetch_from_last_level(guest, address, failed);
}

/* A run within one line misses like its first access alone. */
void caches_simulate_data(Guest *guest, Addr address, ULong time, FailedTest failed, StampWay *hint)
{
    const Addr line = (address + failed.size - 1) >> STAMP_LINE_BITS;
    const Addr start = line << STAMP_LINE_BITS;
    if (UNLIKELY(address < start || !stamp_cache_is_absent(&stamped_d1, hint, start))) {
        if (address >= start || !stamp_cache_hinted_hits(&stamped_d1, start, time))
            caches_simulate_run(guest, address, time, failed);
        return;
    }
    __builtin_prefetch(&guest->shared.counts[failed.slot]);
    const Bool both_missed = vector_cache_line_misses(&vector_ll, line);
    stamp_cache_replace_oldest(&stamped_d1, hint, start, time);
    charge_inline(guest, failed, failed.kind, both_missed);
}

void caches_run_untested(Guest *guest, const Block *block, Addr address, UInt tick)
{
    caches_simulate_run(guest, address, guest->shared.clock[EVENT_IR] * CACHES_TICKS + tick,
                        caches_failed_test(block, 0));
}
