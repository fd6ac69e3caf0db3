#include "model/counts/timed_blocks.h"

#include "base/memory.h"

static VgHashTable *table;

static Word differ(const void *first, const void *second)
{
    const TimedBlock *a = first, *b = second;
    const Trace *x = &a->trace, *y = &b->trace;
    if (a->function != b->function || a->bias != b->bias || x->start != y->start ||
        x->end != y->end || x->exit != y->exit || x->ending != y->ending ||
        x->last_instruction != y->last_instruction || x->slots != y->slots ||
        x->uop_count != y->uop_count || x->copy_count != y->copy_count)
        return True;
    for (UInt i = 0; i <= x->last_instruction; i++) {
        if (VG_(memcmp)(&a->instructions[i], &b->instructions[i],
                        offsetof(TimedInstruction, tallies)) != 0)
            return True;
    }
    return VG_(memcmp)(x->uops, y->uops, x->uop_count * sizeof *x->uops) != 0 ||
           VG_(memcmp)(x->copies, y->copies, x->copy_count * sizeof *x->copies) != 0;
}

static void *keep(const void *bytes, SizeT size)
{
    return VG_(memcpy)(memory_permanent(size), bytes, size);
}

TimedBlock *timed_block_intern(TimedBlock *draft)
{
    if (table == NULL)
        table = VG_(HT_construct)("cgprof.timed_blocks");
    const Trace *trace = &draft->trace;
    draft->node.key = hash_bytes(trace->start, trace->uops, trace->uop_count * sizeof(Uop));
    TimedBlock *block = VG_(HT_gen_lookup)(table, draft, differ);
    if (block != NULL)
        return block;

    block = keep(draft, sizeof *draft);
    block->trace.uops = keep(trace->uops, trace->uop_count * sizeof(Uop));
    block->trace.copies = keep(trace->copies, trace->copy_count * sizeof(CellCopy));
    block->instructions =
        keep(draft->instructions, (trace->last_instruction + 1) * sizeof(TimedInstruction));
    block->is_skipped = block->function->is_skipped;
    block->slot = slots_take_hot(TIMED_COUNTERS);
    block->next = block->function->timed_blocks;
    block->function->timed_blocks = block;
    VG_(HT_add_node)(table, block);
    return block;
}

Tally *tally_add(Tally *tallies, CycleEvent event)
{
    tl_assert(event != CYCLE_CYCLES); /* which an empty list would seem to hold */
    Tally *tally = tallies;
    if (tallies->slot != 0) {
        tally = keep(tallies, sizeof *tallies);
        tallies->next = tally;
    }
    tally->event = event;
    tally->slot = slots_take_cold(1);
    return tally;
}
