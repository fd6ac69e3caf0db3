#include "backend/amd64/fast_caches.h"

#include "backend/amd64/vector_cache.h"
#include "base/memory.h"
#include "options/options.h"
#include "runtime/memory/misses.h"
#include "runtime/state/execution.h"
#include "runtime/state/frames.h"

/* Two hot lines that share a hint take turns on the slow path. Code reads only its own few hints,
 * so it gets enough to keep a program and its libraries apart. Data reads them all. */
enum {
    CODE_HINTS = STAMP_MAX_HINTS,
    DATA_HINTS = 1 << 13
};

static StampCache stamped_i1, stamped_d1;
static Bool stamped, has_usual_levels;
static VectorCache vector_ll; /* if it has sets */

void fast_caches_reset(void)
{
    stamped = stamp_cache_fits(&options.i1) && stamp_cache_fits(&options.d1);
    if (stamped) {
        stamp_cache_init(&stamped_i1, &options.i1, CODE_HINTS);
        stamp_cache_init(&stamped_d1, &options.d1, DATA_HINTS);
    }
    if (caches.shared_count == 1 && vector_cache_fits(&options.ll)) {
        const SizeT size = vector_cache_memory(&options.ll);
        memory_release_pages(vector_ll.sets, size);
        vector_cache_init(&vector_ll, &options.ll, memory_pages(size));
    }
    has_usual_levels = stamped && vector_ll.sets != NULL && vector_ll.line_bits == STAMP_LINE_BITS;
}

Bool fast_caches_are_stamped(void)
{
    return stamped;
}

StampCache *fast_caches_first_level(Event kind)
{
    return kind == EVENT_IR ? &stamped_i1 : &stamped_d1;
}

PackedRun fast_caches_pack_run(const Block *block, UInt first_access)
{
    const Access *access = &block->accesses[first_access];
    PackedRun run = {.kind = access->kind,
                     .is_alone = !access->has_next,
                     .is_skipped = block->is_skipped,
                     .block = block->id,
                     .slot = block->miss_slot + first_access};
    do
        run.size = VG_MAX(run.size, access->offset + access->size);
    while (access++->has_next);
    return run;
}

Simulator fast_caches_simulator(const Block *block, Event kind, Bool is_only_test)
{
    if (block->is_skipped || !has_usual_levels ||
        fast_caches_first_level(kind)->ways != STAMP_USUAL_WAYS)
        return SIMULATOR_RUN;
    return kind != EVENT_IR ? SIMULATOR_DATA : is_only_test ? SIMULATOR_FETCH : SIMULATOR_RUN;
}

static Outcome after_first_level(MemoryAccess access)
{
    return vector_ll.sets != NULL
               ? (Outcome){1 + vector_cache_misses(&vector_ll, access.address, access.size)}
               : hierarchy_access_shared(&caches, access);
}

void fast_caches_after_data_miss(Block *block, UInt access, Addr address)
{
    misses_charge(block, access, after_first_level(access_at(&block->accesses[access], address)));
}

static Outcome simulate(MemoryAccess access, ULong time)
{
    const Bool missed = stamped ? stamp_cache_misses(fast_caches_first_level((Event)access.kind),
                                                     access.address, access.size, time)
                                : lru_cache_misses(hierarchy_first_level(&caches, access.kind),
                                                   access.address, access.size);
    return missed ? after_first_level(access) : (Outcome){0};
}

static NEVER_INLINE void charge_both_levels(PackedRun run)
{
    Block *block = block_get(run.block);
    misses_charge(block, run.slot - block->miss_slot, (Outcome){2});
}

/* misses_charge, shortened for a block that is not skipped. */
ALWAYS_INLINE void charge_inline(Guest *guest, PackedRun run, Event kind, Bool both_missed)
{
    live = guest;
    if (UNLIKELY(both_missed))
        charge_both_levels(run);
    else if (LIKELY(running.collecting))
        frames_charge(run.slot, kind + EVENT_MISS_STEP, 1);
}

static NEVER_INLINE void simulate_each(Guest *guest, Addr address, ULong time, PackedRun run)
{
    Block *block = block_get(run.block);
    const Access *access = &block->accesses[run.slot - block->miss_slot];
    live = guest;
    do {
        const Outcome outcome = simulate(access_at(access, address + access->offset), time);
        if (outcome.missed_levels > 0)
            misses_charge(block, access - block->accesses, outcome);
    } while (access++->has_next);
}

/* The block is seldom in the host's cache, and most runs can do without it. */
NEVER_INLINE void fast_caches_simulate_run(Guest *guest, Addr address, ULong time, PackedRun run)
{
    const Bool is_in_one_line = address % STAMP_LINE_SIZE + run.size <= STAMP_LINE_SIZE;
    if (!has_usual_levels || run.is_skipped || !(run.is_alone || is_in_one_line))
        simulate_each(guest, address, time, run);
    else if (stamp_cache_misses(fast_caches_first_level(run.kind), address, run.size, time))
        charge_inline(guest, run, run.kind, vector_cache_misses(&vector_ll, address, run.size));
}

static NEVER_INLINE void fetch_from_last_level(Guest *guest, Addr address, PackedRun run)
{
    charge_inline(guest, run, EVENT_IR, vector_cache_misses(&vector_ll, address, run.size));
}

/* An instruction that starts in the line before is in the first level there, but the last level
 * sees both lines. Code mostly finds its line the newest of a set. */
void fast_caches_simulate_fetch(Guest *guest, Addr address, ULong time, PackedRun run,
                                StampWay *hint)
{
    const Addr line = (address + run.size - 1) >> STAMP_LINE_BITS;
    if (UNLIKELY(!stamp_cache_is_absent(&stamped_i1, hint, line << STAMP_LINE_BITS))) {
        fast_caches_simulate_run(guest, address, time, run);
        return;
    }
    __builtin_prefetch(&guest->shared.counts[run.slot]);
    const Bool are_newest = vector_cache_is_newest(&vector_ll, address >> STAMP_LINE_BITS) &&
                            vector_cache_is_newest(&vector_ll, line);
    stamp_cache_replace_oldest(&stamped_i1, hint, line << STAMP_LINE_BITS, time);
    if (are_newest)
        charge_inline(guest, run, EVENT_IR, False);
    else
        fetch_from_last_level(guest, address, run);
}

/* A run within one line misses like its first access alone. */
void fast_caches_simulate_data(Guest *guest, Addr address, ULong time, PackedRun run,
                               StampWay *hint)
{
    const Addr line = (address + run.size - 1) >> STAMP_LINE_BITS;
    const Addr start = line << STAMP_LINE_BITS;
    if (UNLIKELY(address < start || !stamp_cache_is_absent(&stamped_d1, hint, start))) {
        if (address >= start || !stamp_cache_hinted_hits(&stamped_d1, start, time))
            fast_caches_simulate_run(guest, address, time, run);
        return;
    }
    __builtin_prefetch(&guest->shared.counts[run.slot]);
    const Bool both_missed = vector_cache_line_misses(&vector_ll, line);
    stamp_cache_replace_oldest(&stamped_d1, hint, start, time);
    charge_inline(guest, run, run.kind, both_missed);
}

void fast_caches_count_guarded(Guest *guest, Block *block, Addr address, UWord tick)
{
    live = guest;
    execution_count(block);
    if (options.data)
        return;
    fast_caches_simulate_run(guest, address,
                             guest->shared.clock[EVENT_IR] * TICKS_PER_INSTRUCTION + tick,
                             fast_caches_pack_run(block, 0));
}
