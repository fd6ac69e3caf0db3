#include "output/rows.h"

#include "base/memory.h"
#include "model/counts/timed_blocks.h"
#include "options/options.h"
#include "runtime/calls/entry.h"

static UChar *rows;
static Word row_count, capacity;

#define ORDER_BY(a, b)                                                                             \
    if ((a) != (b))                                                                                \
    return (a) < (b) ? -1 : 1

static Int compare_rows(const void *first, const void *second)
{
    const Row *a = first, *b = second;
    ORDER_BY(a->offset, b->offset);
    if (a->source != b->source) {
        const Source *x = source_get(a->source), *y = source_get(b->source);
        ORDER_BY(x->call, y->call);
        ORDER_BY(x->file->id, y->file->id);
        ORDER_BY(x->line, y->line);
        ORDER_BY(a->source, b->source);
    }
    ORDER_BY(a->kind, b->kind);
    if (a->kind == ROW_CALL) {
        ORDER_BY(a->callee->id, b->callee->id);
    } else if (a->kind == ROW_JUMP) {
        ORDER_BY(a->jump->slot, b->jump->slot);
    }
    return 0;
}

static SizeT row_size(void)
{
    return sizeof(Row) + events.end * sizeof(ULong);
}

Row *row_at(Word index)
{
    return (Row *)(rows + index * row_size());
}

static Row *new_row(RowKind kind, Addr offset, SourceId source)
{
    if (rows == NULL || row_count == capacity) {
        capacity = 2 * capacity + 1024;
        rows = VG_(realloc)("cgprof.rows", rows, capacity * row_size());
    }
    Row *row = row_at(row_count++);
    *row = (Row){.offset = options.dump_instr ? offset : 0, .source = source, .kind = kind};
    for (UInt event = 0; event < events.end; event++)
        row->cost[event] = 0;
    return row;
}

/* Neighbouring instructions mostly share a line, which keeps the sort small. */
static ULong *self_cost_at(Addr offset, SourceId source)
{
    Row *last = row_count > 0 ? row_at(row_count - 1) : NULL;
    const Bool shared =
        last != NULL && last->kind == ROW_SELF && last->source == source && !options.dump_instr;
    return (shared ? last : new_row(ROW_SELF, offset, source))->cost;
}

static void add_misses(const Block *block, UInt access, const ULong *counts, ULong *cost)
{
    const Event miss = block->accesses[access].kind + EVENT_MISS_STEP;
    cost[miss] += counts[block->miss_slot + access];
    if (block->last_level_slot != 0)
        cost[miss + EVENT_MISS_STEP] += counts[block->last_level_slot + access];
}

static void add_block(const Block *block, const ULong *counts)
{
    const ULong executions = counts[block->slot];
    if (executions == 0)
        return;
    const Instruction *instructions = block_instructions(block);
    Addr offset = block->address - block->bias;
    UInt access = 0;
    for (UInt i = 0; i < block->instruction_count; i++) {
        ULong *cost = self_cost_at(offset, instructions[i].source);
        cost[EVENT_IR] += i == 0 && block->resumes ? 0 : executions;
        cost[EVENT_DR] += executions * instructions[i].reads;
        cost[EVENT_DW] += executions * instructions[i].writes;
        while (access < block->access_count && block->accesses[access].instruction == i)
            add_misses(block, access++, counts, cost);
        offset += block->is_at_one_offset ? 0 : instructions[i].length;
    }
}

static Bool is_zero(const ULong *cost, UInt count)
{
    for (UInt i = 0; i < count; i++) {
        if (cost[i] != 0)
            return False;
    }
    return True;
}

/* The block's useful work is shared out by the slots that its instructions take. */
static void add_timed_block(const TimedBlock *block, const ULong *counts)
{
    const Trace *trace = &block->trace;
    const ULong work = counts[block->slot + TIMED_WORK];
    ULong shared_out = 0;
    UInt slots = 0;
    for (UInt i = 0; i <= trace->last_instruction; i++) {
        const TimedInstruction *instruction = &block->instructions[i];
        ULong cycles[CYCLE_EVENT_COUNT] = {0};
        slots += instruction->slots;
        cycles[CYCLE_CYCLES] = work * slots / VG_MAX(trace->slots, 1) - shared_out;
        shared_out += cycles[CYCLE_CYCLES];
        if (i == trace->last_instruction)
            cycles[CYCLE_BRANCHES] = counts[block->slot + TIMED_BRANCHES];
        for (const Tally *tally = &instruction->tallies; tally != NULL && tally->slot != 0;
             tally = tally->next)
            cycles[tally->event] += counts[tally->slot];
        if (is_zero(cycles, CYCLE_EVENT_COUNT))
            continue;
        ULong *cost =
            self_cost_at(trace->start + instruction->offset - block->bias, instruction->source);
        for (UInt event = 0; event < CYCLE_EVENT_COUNT; event++)
            cost[EVENT_CYCLES + event] += cycles[event];
    }
}

void rows_add_edge_cost(const Edge *edge, const ULong *counts, ULong *cost)
{
    /* Without caches, the other clocks' counters hold nothing of meaning. */
    for (UInt i = 0; i < (options.cache_sim ? CLOCK_COUNT : 1); i++)
        cost[i] += counts[edge->slot + 1 + i];
    for (UInt event = events.first_dynamic; edge->dynamic_slot != 0 && event < events.end; event++)
        cost[event] += counts[edge->dynamic_slot + event - events.first_dynamic];
}

static void add_edge(const Edge *edge, const ULong *counts)
{
    const Site *site = edge->site;
    ULong cost[EVENT_LIMIT] = {0};
    rows_add_edge_cost(edge, counts, cost);
    if (counts[edge->slot] == 0 && is_zero(cost, events.end))
        return;
    if (site_is_origin(site) ? edge == entry_first_edge() && edge->callee->edge_count == 1
                             : edge->callee->is_skipped)
        return;
    if (edge->callee == site->function && !edge->is_to_entry) /* as in a retpoline */
        return;
    Row *row = new_row(ROW_CALL, site->offset, site->source);
    row->callee = edge->callee;
    row->count = counts[edge->slot];
    VG_(memcpy)(row->cost, cost, events.end * sizeof *cost);
}

/* A jump to another function is in the file as a call, unless it is a branch with two outcomes. */
static void add_jump(const Jump *jump, const ULong *counts)
{
    const Site *site = jump->site;
    if (counts[jump->slot + 1] == 0 || site->function->is_skipped ||
        (!jump->is_conditional && jump->target_function != site->function))
        return;
    Row *row = new_row(ROW_JUMP, site->offset, site->source);
    row->jump = jump;
    row->count = counts[jump->slot];
    row->executed = counts[jump->slot + 1];
}

static void add_self_costs(const Function *function, const ULong *counts)
{
    for (const Block *block = function->blocks; block != NULL; block = block->next)
        add_block(block, counts);
    for (const TimedBlock *block = function->timed_blocks; block != NULL; block = block->next)
        add_timed_block(block, counts);
    for (const Site *site = function->sites; site != NULL; site = site->next) {
        for (UInt i = 0; site->stub != NULL && counts[site->stub_slot] != 0 && i < CLOCK_COUNT; i++)
            self_cost_at(site->offset, site->source)[i] +=
                counts[site->stub_slot] * site->stub->cost[i];
        if (site->cost_slot == 0 || is_zero(&counts[site->cost_slot], events.end))
            continue;
        ULong *cost = self_cost_at(site->offset, site->source);
        for (UInt event = 0; event < events.end; event++)
            cost[event] += counts[site->cost_slot + event];
    }
}

static void sort_and_merge(void)
{
    VG_(ssort)(rows, row_count, row_size(), compare_rows);
    Word kept = 0;
    for (Word i = 0; i < row_count; i++) {
        const Row *row = row_at(i);
        if (kept == 0 || compare_rows(row_at(kept - 1), row) != 0) {
            if (kept++ != i)
                VG_(memcpy)(row_at(kept - 1), row, row_size());
            continue;
        }
        Row *sum = row_at(kept - 1);
        sum->count += row->count;
        for (UInt event = 0; event < events.end; event++)
            sum->cost[event] += row->cost[event];
    }
    row_count = kept;
}

Word rows_make(const Function *function, const ULong *counts, Bool has_self_cost)
{
    row_count = 0;
    if (has_self_cost)
        add_self_costs(function, counts);
    for (const Site *site = function->sites; site != NULL; site = site->next) {
        for (const Edge *edge = site->edges; edge != NULL; edge = edge->next)
            add_edge(edge, counts);
        for (const Jump *jump = site->jumps; jump != NULL; jump = jump->next)
            add_jump(jump, counts);
    }
    sort_and_merge();
    return row_count;
}

Bool rows_add_self_cost(const Function *function, const ULong *counts, ULong *cost)
{
    row_count = 0;
    add_self_costs(function, counts);
    for (Word i = 0; i < row_count; i++) {
        for (UInt event = 0; event < events.end; event++)
            cost[event] += row_at(i)->cost[event];
    }
    return row_count > 0;
}

Bool *rows_add_part_totals(UInt thread, ULong *totals)
{
    Bool *has_self_cost = memory_new(functions_end());
    FOR_EACH_BANK (bank, thread) {
        const ULong *counts = bank_counts(bank);
        for (UInt id = 1; id < functions_end(); id++)
            has_self_cost[id] |= rows_add_self_cost(function_get(id), counts, totals);
    }
    return has_self_cost;
}
