#include "instrument/builder.h"

#include "options/options.h"
#include "instrument/ir.h"
#include "backend/amd64/splice.h"
#include "runtime/memory/execution.h"

void builder_start(Builder *builder, IRSB *out)
{
    builder->out = out;
    builder->extent = (Extent){0};
    builder->finished = NULL;
    builder->is_at_end = builder->leaves_stub = False;
    builder->header.instruction_count = 0;
    probes_start_superblock(&builder->probes);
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
    probes_start_block(&builder->probes);
    builder->may_fault = False;
    builder->mark_index = builder->out->stmts_used;
    addStmtToIRSB(builder->out, IRStmt_NoOp());
}

static Bool is_full(const Builder *builder)
{
    return builder->header.instruction_count == BLOCK_MAX_INSTRUCTIONS ||
           builder->probes.count == BLOCK_MAX_PROBES;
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
        probes_add_fetch(&builder->probes, builder->header.instruction_count, address, length);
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
    const Value value = value_of(address);
    UInt index = builder->header.instruction_count - 1;
    if (kind == EVENT_DW && probes_turn_into_write(&builder->probes, index, value, size)) {
        builder->instructions[index].reads--;
        builder->instructions[index].writes++;
        return;
    }
    if (builder->probes.count == BLOCK_MAX_PROBES) {
        builder_finish(builder);
        builder_note_fault_risk(builder);
        index = 0;
    }
    probes_add_data(&builder->probes, index, kind, value, size);
    Instruction *instruction = &builder->instructions[index];
    (*(kind == EVENT_DR ? &instruction->reads : &instruction->writes))++;
}

/* Returns whether the block says that it is running. */
static Bool close_block(Builder *builder)
{
    builder->header.probe_count = builder->probes.count;
    const Block *block = builder->finished =
        block_intern(&builder->header, builder->probes.list, builder->instructions);
    builder->header.instruction_count = 0;
    /* A fault in a block's first instruction leaves nothing to put right. */
    if (!builder->may_fault || (block->instruction_count == 1 && !block->resumes))
        return False;
    builder->out->stmts[builder->mark_index] =
        splice_step(&(Step){.kind = STEP_MARK, .block = block});
    return True;
}

void builder_finish(Builder *builder)
{
    if (!is_open(builder))
        return;
    const Bool is_marked = close_block(builder);
    const Block *block = builder->finished;
    const Step count = {.kind = STEP_COUNT, .block = block, .is_marked = is_marked};
    addStmtToIRSB(builder->out, splice_step(&count));
    probes_emit_tests(&builder->probes, builder->out, block);
    if (block->is_skipped && !builder->leaves_stub)
        ir_call(builder->out, NULL, (AnyHelper *)execution_charge_caller, block, NULL);
}

void builder_finish_guarded(Builder *builder, IRExpr *guard, IRExpr *address)
{
    close_block(builder);
    ir_put(builder->out, ARCH_SPARE_OFFSET, IRExpr_Const(IRConst_U32(0)));
    ir_call_with(builder->out, guard, (AnyHelper *)execution_run_guarded,
                 mkIRExprVec_4(IRExpr_GSPTR(), ir_pointer(builder->finished), address,
                               ir_word(builder->probes.tick++)));
}

void builder_count_stub(Builder *builder, const Site *site, Addr address, const Stub *stub)
{
    if (stub->landing_length > 0)
        add_instruction(builder, address, stub->landing_length, site->source);
    add_instruction(builder, address + stub->landing_length, stub->jump_length, site->source);
    builder_add_access(builder, EVENT_DR, ir_word(stub->slot), sizeof(Addr));
    builder->may_fault = False;
    builder->header.bias = address - site->offset;
    builder->header.is_at_one_offset = True;
    builder_finish(builder);
}
