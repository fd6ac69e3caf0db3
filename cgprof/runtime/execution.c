#include "runtime/execution.h"

#include "runtime/caches.h"
#include "runtime/frames.h"

/* `counting` has a byte for each clock, and the slot in its upper half. `spans` has a byte for each
 * cell. */
enum {
    BYTE = 8,
    SLOT_SHIFT = 32,
    QUICK_LINES = 2,
    QUICK_CELLS = 8
};

ALWAYS_INLINE void count(Shared *shared, UWord counting, Bool has_data)
{
    shared->running = NULL;
    shared->counts[counting >> SLOT_SHIFT]++;
    shared->clock[EVENT_IR] += (UChar)counting;
    if (has_data) {
        shared->clock[EVENT_DR] += (UChar)(counting >> BYTE * EVENT_DR);
        shared->clock[EVENT_DW] += (UChar)(counting >> BYTE * EVENT_DW);
    }
}

ALWAYS_INLINE void run(Guest *guest, Block *block, UWord counting, Addr first_line, UWord spans,
                       UInt lines, UInt cells)
{
    const ULong fetch_time = guest->shared.clock[EVENT_IR], time = caches_data_time(&guest->shared);
    count(&guest->shared, counting, cells > 0);
#pragma GCC unroll 2
    for (UInt i = 0; i < lines; i++) {
        if (!stamp_cache_hinted_hit(&stamped_i1, first_line + i, first_line + i, fetch_time)) {
            caches_run_block(guest, block, (first_line + i) << STAMP_LINE_BITS);
            return;
        }
    }
#pragma GCC unroll 8
    for (UInt i = 0; i < cells; i++) {
        if (!caches_cell_hits(guest->cells[i], (UChar)(spans >> BYTE * i), time + i)) {
            caches_run_data(guest, block, i);
            return;
        }
    }
}

static void run_any(Guest *guest, Block *block, UWord counting, Addr first_line, UWord spans)
{
    (void)spans;
    count(&guest->shared, counting, True);
    if (caches_are_stamped())
        caches_run_block(guest, block, first_line << STAMP_LINE_BITS);
    else
        caches_run_plain(guest, block);
}

/* clang-format off */
#define FOR_EACH_CELL_COUNT(APPLY, lines) \
    APPLY(lines, 0) APPLY(lines, 1) APPLY(lines, 2) APPLY(lines, 3) APPLY(lines, 4) \
    APPLY(lines, 5) APPLY(lines, 6) APPLY(lines, 7) APPLY(lines, 8)
#define FOR_EACH_SHAPE(APPLY) \
    FOR_EACH_CELL_COUNT(APPLY, 0) FOR_EACH_CELL_COUNT(APPLY, 1) FOR_EACH_CELL_COUNT(APPLY, 2)
/* clang-format on */

#define DEFINE_HELPER(lines, cells)                                                                \
    static void run_##lines##_##cells(Guest *guest, Block *block, UWord counting, Addr first_line, \
                                      UWord spans)                                                 \
    {                                                                                              \
        run(guest, block, counting, first_line, spans, lines, cells);                              \
    }
FOR_EACH_SHAPE(DEFINE_HELPER)

BlockCall execution_call(const Block *block)
{
#define LIST_HELPER(lines, cells) [lines][cells] = run_##lines##_##cells,
    static BlockHelper *const helpers[][QUICK_CELLS + 1] = {FOR_EACH_SHAPE(LIST_HELPER)};
    BlockCall call = {run_any, (UWord)block->slot << SLOT_SHIFT, block->address >> STAMP_LINE_BITS,
                      0};
    for (UInt i = 0; i < CLOCK_COUNT; i++)
        call.counting |= (UWord)block->cost[i] << BYTE * i;
    const UInt lines = block->cost[EVENT_IR] == 0
                           ? 0
                           : ((block_end(block) - 1) >> STAMP_LINE_BITS) - call.first_line + 1;
    if (!caches_are_stamped() || lines > QUICK_LINES || block->cell_count > QUICK_CELLS)
        return call;
    call.helper = helpers[lines][block->cell_count];
    for (UInt i = 0; i < block->cell_count; i++)
        call.spans |= (UWord)block->cells[i].span << BYTE * i;
    return call;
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
