#include "runtime/memory/cycles.h"

#include "base/memory.h"
#include "options/options.h"
#include "runtime/data/observer.h"
#include "runtime/state/frames.h"
#include "runtime/state/tracking.h"
#include "sim/cycles/pipeline.h"

#define FRESH_SIZE (MEMORY_FRESH_WORDS * sizeof(uint64_t))

uint64_t cycles_addresses[TRACE_MAX_UOPS];

static Pipeline *pipeline;
static uint64_t *fresh;

void cycles_reset(void)
{
    if (!options.cycle_sim)
        return;
    const SizeT size = sizeof *pipeline + timed_memory_tag_count(options.core) * sizeof(uint64_t);
    if (fresh == NULL)
        fresh = memory_pages(FRESH_SIZE);
    const ULong queued = pipeline != NULL ? pipeline->predictor.queued : 0;
    memory_release_pages(pipeline, size);
    pipeline = memory_pages(size);
    pipeline_init(pipeline, options.core, (uint64_t *)(pipeline + 1), fresh, queued);
}

void cycles_set_fresh(Addr start, SizeT size, Bool is_fresh)
{
    if (pipeline != NULL)
        timed_memory_set_fresh(&pipeline->memory, start, size, is_fresh && tracking_is_on());
}

void cycles_forget_fresh(void)
{
    cycles_set_fresh(0, (SizeT)1 << (MEMORY_PAGE_NUMBER_BITS + CORE_PAGE_BITS), False);
}

static Bool counts_as_branch(const TimedBlock *block)
{
    return block->trace.ending >= END_CONDITIONAL;
}

static ULong take_work(const TimedBlock *block)
{
    return pipeline_whole_cycles(pipeline, CYCLE_CYCLES, pipeline_work(pipeline, &block->trace));
}

static ULong take_stall(const TimedBlock *block, const Charge *charge)
{
    const ULong cycles = pipeline_whole_cycles(pipeline, charge->event, charge->ticks);
    if (UNLIKELY(options.data) &&
        (charge->event == CYCLE_STALL_MEM || cycle_event_whole(charge->event) == CYCLE_STALL_MEM))
        observer_charge_stall(block->trace.start + block->instructions[charge->instruction].offset,
                              cycles);
    return cycles;
}

/* False if the block is not skipped after all. */
static NEVER_INLINE Bool charge_caller(const TimedBlock *block)
{
    Site *caller = frames_skipping_site(block->function);
    if (caller == NULL)
        return False;
    frames_charge_site(running.top, caller, EVENT_CYCLES, take_work(block));
    frames_charge_site(running.top, caller, EVENT_CYCLES + CYCLE_BRANCHES, counts_as_branch(block));
    for (const Charge *charge = pipeline->charges; charge < pipeline->charges_end; charge++)
        frames_charge_site(running.top, caller, EVENT_CYCLES + charge->event,
                           take_stall(block, charge));
    return True;
}

void cycles_run(Guest *guest, TimedBlock *block, Addr next)
{
    pipeline_run(pipeline, &block->trace, cycles_addresses, next);
    live = guest;
    if (!running.collecting || (block->is_skipped && charge_caller(block)))
        return;
    frames_charge(block->slot + TIMED_WORK, EVENT_CYCLES, take_work(block));
    frames_charge_again(block->slot + TIMED_BRANCHES, EVENT_CYCLES + CYCLE_BRANCHES,
                        counts_as_branch(block));
    for (const Charge *charge = pipeline->charges; charge < pipeline->charges_end; charge++) {
        Tally *tallies = &block->instructions[charge->instruction].tallies;
        const Tally *tally = tally_find(tallies, charge->event);
        if (UNLIKELY(tally == NULL)) {
            tally = tally_add(tallies, charge->event);
            live_counts();
        }
        frames_charge_again(tally->slot, EVENT_CYCLES + charge->event, take_stall(block, charge));
    }
}
