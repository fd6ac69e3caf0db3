#include "runtime/caches.h"

#include "base/memory.h"
#include "base/options.h"
#include "runtime/frames.h"
#include "sim/lru_cache.h"
#include "sim/vector_cache.h"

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

StampCache *caches_first_level(Event kind)
{
    return kind == EVENT_IR ? &stamped_i1 : &stamped_d1;
}

Suspect caches_suspect(const Block *block, UInt probe)
{
    const Probe *first = &block->probes[probe];
    return (Suspect){.block = (UWord)block,
                     .is_plain = !first->has_next && !block->is_skipped && stamped &&
                                 vector_ll.sets != NULL,
                     .probe = probe,
                     .kind = first->kind,
                     .size = first->size};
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

static NEVER_INLINE void take_miss_slots(Block *block)
{
    block->miss_slot = slots_take_rare(2 * block->probe_count);
    live_counts();
}

ALWAYS_INLINE void charge_probe(Block *block, UInt probe, Event event, Bool both_missed)
{
    if (UNLIKELY(!running.collecting))
        return;
    if (UNLIKELY(block->miss_slot == 0))
        take_miss_slots(block);
    const Slot slot = block->miss_slot + 2 * probe;
    frames_charge(slot, event, 1);
    if (UNLIKELY(both_missed))
        frames_charge(slot + 1, event + EVENT_MISS_STEP, 1);
}

static void simulate_probe(Block *block, const Probe *probe, Addr address, ULong time)
{
    if (stamped ? !stamp_cache_misses(caches_first_level(probe->kind), address, probe->size, time)
                : !lru_cache_misses(probe->kind == EVENT_IR ? &plain_i1 : &plain_d1, address,
                                    probe->size))
        return;
    const Bool both_missed = vector_ll.sets != NULL
                                 ? vector_cache_misses(&vector_ll, address, probe->size)
                                 : lru_cache_misses(&plain_ll, address, probe->size);
    const Event event = probe->kind + EVENT_MISS_STEP;
    if (!block->is_skipped || !charge_payer(block, event, both_missed))
        charge_probe(block, probe - block->probes, event, both_missed);
}

static NEVER_INLINE void simulate_run(Block *block, const Probe *probe, Addr address, ULong time)
{
    do
        simulate_probe(block, probe, address + probe->offset, time);
    while (probe++->has_next);
}

void caches_test_failed(Guest *guest, Addr address, ULong time, Suspect suspect)
{
    Block *block = (Block *)(UWord)suspect.block;
    live = guest;
    vector_cache_prefetch(&vector_ll, address);
    __builtin_prefetch(&block->miss_slot);
    if (!suspect.is_plain)
        simulate_run(block, &block->probes[suspect.probe], address, time);
    else if (stamp_cache_misses(caches_first_level(suspect.kind), address, suspect.size, time))
        charge_probe(block, suspect.probe, suspect.kind + EVENT_MISS_STEP,
                     vector_cache_misses(&vector_ll, address, suspect.size));
}

void caches_run_untested(Guest *guest, const Block *block, Addr address, UInt tick)
{
    caches_test_failed(guest, address, guest->shared.clock[EVENT_IR] * CACHES_TICKS + tick,
                       caches_suspect(block, 0));
}
