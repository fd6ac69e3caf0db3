#include "runtime/state/execution.h"

#include "runtime/state/frames.h"

enum {
    MARK_ID_SHIFT = 32 - BLOCK_ID_BITS
};

static void move_to_caller(const Block *block, Long executions)
{
    Site *charged = frames_skipping_site(block->function);
    if (charged == NULL)
        return;
    const Slot cost_slot = live_cost_slot(charged);
    ULong *counts = live->shared.counts;
    counts[block->slot] -= executions;
    for (UInt i = 0; i < CLOCK_COUNT; i++)
        counts[cost_slot + i] += executions * block->cost[i];
}

void execution_charge_caller(Guest *guest, Block *block)
{
    live = guest;
    move_to_caller(block, 1);
}

static void count(const Block *block, Long executions)
{
    live_counts()[block->slot] += executions;
    for (UInt i = 0; i < CLOCK_COUNT; i++)
        live->shared.clock[i] += executions * block->cost[i];
    move_to_caller(block, executions);
}

void execution_count(const Block *block)
{
    count(block, 1);
}

UInt execution_mark(const Block *block)
{
    return block->id << MARK_ID_SHIFT | 1;
}

/* NULL if no block is running. */
static const Block *take_mark(ThreadId tid)
{
    const UInt none = 0;
    UInt mark;
    VG_(get_shadow_regs_area)(tid, (UChar *)&mark, 0, ARCH_SPARE_OFFSET, sizeof mark);
    VG_(set_shadow_regs_area)(tid, 0, ARCH_SPARE_OFFSET, sizeof none, (const UChar *)&none);
    return mark & 1 ? block_get(mark >> MARK_ID_SHIFT) : NULL;
}

const Block *execution_count_interrupted(ThreadId tid)
{
    const Block *block = take_mark(tid);
    if (block == NULL)
        return NULL;
    const Addr ip = VG_(get_IP)(tid);
    const Instruction *instructions = block_instructions(block);
    UInt completed = 0;
    Addr address = block->address;
    while (completed < block->instruction_count && address != ip)
        address += instructions[completed++].length;
    if (address != ip)
        return NULL;
    const Block *prefix = completed > 0 ? block_prefix(block, completed) : NULL;
    if (prefix != NULL)
        count(prefix, 1);
    else if (block->resumes) /* it will start over */
        count(block_first_instruction(block), -1);
    return prefix;
}
