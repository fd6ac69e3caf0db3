#include "instrument/builder.h"

#include "base/options.h"
#include "instrument/ir.h"
#include "runtime/caches.h"
#include "runtime/execution.h"

enum {
    LONGEST_ACCESS = 128,
    CELLS_PER_RUN = 2
};

void builder_start(Builder *builder, IRSB *out)
{
    builder->out = out;
    builder->extent = (Extent){0};
    builder->finished = NULL;
    builder->is_at_end = builder->leaves_stub = False;
    builder->header.instruction_count = 0;
    builder->run.address = NULL;
}

static Bool is_open(const Builder *builder)
{
    return builder->header.instruction_count > 0;
}

static void open_block(Builder *builder, Bool resumes)
{
    VG_(memset)(&builder->header, 0, sizeof builder->header);
    builder->header.function = builder->extent.function;
    builder->header.bias = builder->extent.bias;
    builder->header.address = builder->address;
    builder->header.resumes = resumes;
    if (resumes)
        builder->instructions[builder->header.instruction_count++] = builder->current;
    builder->fetched_line = ~(Addr)0;
    builder->may_fault = False;
    builder->marker_index = builder->out->stmts_used;
    addStmtToIRSB(builder->out, IRStmt_NoOp());
}

static void add_probe(Builder *builder, Event kind, Word offset, UInt size)
{
    Block *header = &builder->header;
    header->fetch_count += kind == EVENT_IR;
    builder->probes[header->probe_count++] =
        (Probe){(Short)offset, size, kind, header->cell_count, header->instruction_count - 1};
}

static void add_cell(Builder *builder, Word offset, UInt span)
{
    const UInt cell = builder->header.cell_count++;
    builder->header.cells[cell] =
        (Cell){span, builder->run.first_probe - builder->run.fetches_before};
    ir_put(builder->out, GUEST_OFFSET(cells) + (Int)(cell * sizeof(Addr)),
           ir_add(builder->out, builder->run.address, offset));
}

static void end_run(Builder *builder)
{
    Run *run = &builder->run;
    if (run->address == NULL)
        return;
    for (UInt i = run->first_probe; i < builder->header.probe_count; i++) {
        if (builder->probes[i].kind != EVENT_IR)
            builder->probes[i].offset = (Short)(builder->probes[i].offset - run->low);
    }
    if (run->high - run->low < run->longest) {
        add_cell(builder, run->low, run->high - run->low);
    } else {
        add_cell(builder, run->low, 0);
        add_cell(builder, run->high, 0);
    }
    run->address = NULL;
}

static Bool extend_run(Run *run, Value value, UInt size)
{
    const Word offset = (Word)((UWord)value.offset - run->value.offset);
    if (run->address == NULL || value.base != run->value.base || !caches_are_stamped() ||
        offset <= -STAMP_LINE_SIZE || offset >= STAMP_LINE_SIZE)
        return False;
    const Word low = VG_MIN(run->low, offset), high = VG_MAX(run->high, offset + size - 1);
    if (high - low >= STAMP_LINE_SIZE)
        return False;
    run->low = low;
    run->high = high;
    run->longest = VG_MAX(run->longest, size);
    return True;
}

static Bool is_full(const Builder *builder)
{
    const Block *header = &builder->header;
    return header->instruction_count == BLOCK_MAX_INSTRUCTIONS ||
           header->probe_count == BLOCK_MAX_PROBES ||
           header->cell_count + CELLS_PER_RUN >= BLOCK_MAX_CELLS;
}

static void add_instruction(Builder *builder, Addr address, UInt length, SourceId source)
{
    if (is_open(builder) &&
        (is_full(builder) || address != builder->address + builder->current.length))
        builder_finish(builder, NULL);
    builder->address = address;
    builder->current = (Instruction){source, length, 0, 0, 0};
    if (!is_open(builder))
        open_block(builder, False);
    builder->instructions[builder->header.instruction_count++] = builder->current;

    /* Any other fetch is of the line that was used last, which changes nothing. */
    const Addr last_line = (address + length - 1) / options.i1.line_size;
    if (options.cache_sim && last_line != builder->fetched_line)
        add_probe(builder, EVENT_IR, (Word)(address - builder->header.address), length);
    builder->fetched_line = last_line;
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

/* As in callgrind, a read and then a write of one place by one instruction are a write. */
static Bool merge_with_read(Builder *builder, Value value, UInt size)
{
    const Run *run = &builder->run;
    if (run->address == NULL || value.base != run->value.base)
        return False;
    Probe *last = &builder->probes[builder->header.probe_count - 1];
    if (last->kind != EVENT_DR || last->instruction != builder->header.instruction_count - 1 ||
        last->size != size || last->offset != (Word)((UWord)value.offset - run->value.offset))
        return False;
    last->kind = EVENT_DW;
    builder->instructions[last->instruction].reads--;
    builder->instructions[last->instruction].writes++;
    return True;
}

/* Like its peers, cgprof simulates only the first line's worth of a huge access such as xsave's. */
static UInt simulated_size(UInt size)
{
    const ULong line_size =
        VG_MIN(options.i1.line_size, VG_MIN(options.d1.line_size, options.ll.line_size));
    return VG_MIN(size, VG_MIN(line_size, LONGEST_ACCESS));
}

void builder_add_access(Builder *builder, Event kind, IRExpr *address, UInt size)
{
    builder_note_fault_risk(builder);
    const Value value = value_of(address);
    size = simulated_size(size);
    if (!options.cache_sim || (kind == EVENT_DW && merge_with_read(builder, value, size)))
        return;
    const Block *header = &builder->header;
    if (header->probe_count == BLOCK_MAX_PROBES || !extend_run(&builder->run, value, size)) {
        end_run(builder);
        if (header->probe_count == BLOCK_MAX_PROBES ||
            header->cell_count + CELLS_PER_RUN > BLOCK_MAX_CELLS) {
            builder_finish(builder, NULL);
            builder_note_fault_risk(builder);
        }
        builder->run =
            (Run){address, value, 0, size - 1, size, header->probe_count, header->fetch_count};
    }
    add_probe(builder, kind, (Word)((UWord)value.offset - builder->run.value.offset), size);
    Instruction *instruction = &builder->instructions[header->instruction_count - 1];
    (*(kind == EVENT_DR ? &instruction->reads : &instruction->writes))++;
}

static void emit_inline_count(IRSB *out, const Block *block)
{
    IRExpr *counter =
        ir_add(out, ir_get(out, GUEST_OFFSET(shared.counts)), (Word)(block->slot * sizeof(ULong)));
    IRExpr *count = ir_assign(out, Ity_I64, IRExpr_Load(Iend_LE, Ity_I64, counter));
    addStmtToIRSB(out, IRStmt_Store(Iend_LE, counter, ir_add(out, count, 1)));
    const Int clock = GUEST_OFFSET(shared.clock[EVENT_IR]);
    ir_put(out, clock, ir_add(out, ir_get(out, clock), block->cost[EVENT_IR]));
}

static void emit_helper_count(IRSB *out, IRExpr *guard, const Block *block)
{
    const BlockCall call = execution_call(block);
    IRExpr **arguments = mkIRExprVec_5(IRExpr_GSPTR(), ir_pointer(block), ir_word(call.counting),
                                       ir_word(call.first_line), ir_word(call.spans));
    if (block->cell_count == 0)
        arguments[4] = NULL;
    ir_call_with(out, guard, (AnyHelper *)call.helper, arguments);
}

void builder_finish(Builder *builder, IRExpr *guard)
{
    if (!is_open(builder))
        return;
    IRSB *out = builder->out;
    Block *header = &builder->header;
    end_run(builder);
    Block *block = builder->finished = block_intern(header, builder->probes, builder->instructions);
    header->instruction_count = 0;

    /* A fault in a block's first instruction leaves nothing to put right. */
    const Bool is_marked = builder->may_fault && (block->instruction_count > 1 || block->resumes);
    if (is_marked)
        out->stmts[builder->marker_index] =
            IRStmt_Put(GUEST_OFFSET(shared.running), ir_pointer(block));
    if (options.cache_sim)
        emit_helper_count(out, guard, block);
    else if (block->cost[EVENT_IR] > 0)
        emit_inline_count(out, block);
    if (is_marked && (!options.cache_sim || guard != NULL))
        ir_put(out, GUEST_OFFSET(shared.running), ir_word(0));
    if (block->function->is_skipped && !builder->leaves_stub &&
        (options.cache_sim || block->cost[EVENT_IR] > 0))
        ir_call(out, guard, (AnyHelper *)execution_charge_payer, block, NULL);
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
    builder_finish(builder, NULL);
}
