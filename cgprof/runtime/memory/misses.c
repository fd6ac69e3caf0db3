#include "runtime/memory/misses.h"

#include "runtime/data/observer.h"
#include "runtime/state/frames.h"

/* False if the block is not skipped after all. */
static NEVER_INLINE Bool charge_caller(const Block *block, Event event, Bool missed_all)
{
    Site *caller = frames_skipping_site(block->function);
    if (caller != NULL) {
        frames_charge_site(running.top, caller, event, 1);
        frames_charge_site(running.top, caller, event + EVENT_MISS_STEP, missed_all);
    }
    return caller != NULL;
}

/* Only the first level and the last have events. */
void misses_charge(Block *block, UInt index, Outcome outcome)
{
    const Event event = block->accesses[index].kind + EVENT_MISS_STEP;
    const Bool missed_all = outcome.missed_levels == hierarchy_levels(&caches);
    if (!running.collecting)
        return;
    observer_last_level_misses |= (ULong)(missed_all && event != EVENT_I1MR) << index;
    if (block->is_skipped && charge_caller(block, event, missed_all))
        return;
    frames_charge(block->miss_slot + index, event, 1);
    if (!missed_all)
        return;
    if (block->last_level_slot == 0) {
        block->last_level_slot = slots_take_cold(block->access_count);
        live_counts();
    }
    frames_charge(block->last_level_slot + index, event + EVENT_MISS_STEP, 1);
}
