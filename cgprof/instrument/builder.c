#include "instrument/builder.h"

#include "instrument/ir.h"
#include "instrument/observing.h"
#include "instrument/timing.h"
#include "options/options.h"
#include "runtime/state/execution.h"

void builder_start(Builder *builder, const Backend *backend, IRSB *out)
{
    builder->backend = backend;
    builder->out = out;
    builder->extent = (Extent){0};
    builder->finished = NULL;
    builder->is_at_end = builder->leaves_stub = False;
    builder->header.instruction_count = 0;
    accesses_start_superblock(&builder->accesses);
}

static Bool is_open(const Builder *builder)
{
    return builder->header.instruction_count > 0;
}

static void open_block(Builder *builder, Bool resumes)
{
    builder->header = (Block){.function = builder->extent.function,
                              .bias = builder->extent.bias,
                              .address = builder->address,
                              .resumes = resumes};
    if (resumes)
        builder->instructions[builder->header.instruction_count++] = builder->current;
    builder->accesses.count = 0;
    builder->may_fault = False;
    builder->mark_index = builder->out->stmts_used;
    addStmtToIRSB(builder->out, IRStmt_NoOp());
}

static Bool is_full(const Builder *builder)
{
    return builder->header.instruction_count == BLOCK_MAX_INSTRUCTIONS ||
           builder->accesses.count == BLOCK_MAX_ACCESSES;
}

static void add_instruction(Builder *builder, Addr address, UInt length, SourceId source)
{
    if (is_open(builder) &&
        (is_full(builder) || address != builder->address + builder->current.length))
        builder_finish(builder);
    builder->address = address;
    builder->current = (Instruction){source, length, 0, 0, 0};
    if (!is_open(builder))
        open_block(builder, False);
    if (options.cache_sim)
        accesses_add_fetch(&builder->accesses, builder->header.instruction_count, address, length);
    builder->instructions[builder->header.instruction_count++] = builder->current;
}

void builder_add_instruction(Builder *builder, Addr address, UInt length)
{
    add_instruction(builder, address, length, source_at(mapping_at(address), address));
}

void builder_note_fault_risk(Builder *builder)
{
    if (!is_open(builder))
        open_block(builder, True);
    builder->may_fault = True;
}

void builder_add_access(Builder *builder, Event kind, IRExpr *address, UInt size)
{
    builder_note_fault_risk(builder);
    if (!options.cache_sim)
        return;
    UInt index = builder->header.instruction_count - 1;
    if (kind == EVENT_DW && accesses_turn_into_write(&builder->accesses, index, address, size)) {
        builder->instructions[index].reads--;
        builder->instructions[index].writes++;
        return;
    }
    if (builder->accesses.count == BLOCK_MAX_ACCESSES) {
        builder_finish(builder);
        builder_note_fault_risk(builder);
        index = 0;
    }
    accesses_add_data(&builder->accesses, index, kind, address, size);
    Instruction *instruction = &builder->instructions[index];
    (*(kind == EVENT_DR ? &instruction->reads : &instruction->writes))++;
}

static void mark_block(const Builder *builder)
{
    IRSB *out = builder->out;
    const Int end = out->stmts_used;
    builder->backend->lower(out, &(Step){.kind = STEP_MARK, .block = builder->finished});
    tl_assert(out->stmts_used == end + 1);
    out->stmts[builder->mark_index] = out->stmts[--out->stmts_used];
}

static void count_block(Builder *builder, StepKind kind, IRExpr *guard)
{
    Accesses *accesses = &builder->accesses;
    if (builder->backend->plan_accesses != NULL)
        builder->backend->plan_accesses(accesses->list, accesses->addresses, accesses->count);
    builder->header.access_count = accesses->count;
    Block *block = builder->finished =
        block_intern(&builder->header, accesses->list, builder->instructions);
    builder->header.instruction_count = 0;
    /* A fault in a block's first instruction leaves nothing to put right. */
    const Bool is_marked = builder->may_fault && (block->instruction_count > 1 || block->resumes);
    if (is_marked)
        mark_block(builder);
    const Step step = {.kind = kind,
                       .block = block,
                       .is_marked = is_marked,
                       .addresses = accesses->addresses,
                       .guard = guard};
    builder->backend->lower(builder->out, &step);
    if (options.data && builder->backend->after_data_miss == NULL)
        observing_add_calls(builder->out, &step, 0, block->access_count);
}

void builder_finish(Builder *builder)
{
    if (!is_open(builder))
        return;
    count_block(builder, STEP_COUNT, NULL);
    if (builder->finished->is_skipped && !builder->leaves_stub)
        ir_call(builder->out, NULL, (AnyHelper *)execution_charge_caller, builder->finished, NULL);
}

void builder_finish_and_time(Builder *builder)
{
    builder_finish(builder);
    if (options.cycle_sim)
        timing_catch_up(builder->out, &builder->extent, builder->position);
}

void builder_finish_guarded(Builder *builder, IRExpr *guard)
{
    tl_assert(builder->accesses.count == 1 && builder->header.resumes);
    count_block(builder, STEP_COUNT_IF, guard);
}

void builder_count_stub(Builder *builder, const Site *site, Addr address, const Stub *stub)
{
    Addr next = address;
    for (UInt i = 0; i < stub->count; next += stub->lengths[i++]) {
        add_instruction(builder, next, stub->lengths[i], site->source);
        if (i == stub->load)
            builder_add_access(builder, EVENT_DR, ir_word(stub->slot), sizeof(Addr));
    }
    builder->may_fault = False;
    builder->header.bias = address - site->offset;
    builder->header.is_at_one_offset = True;
    builder_finish(builder);
}
