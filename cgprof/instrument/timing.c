#include "instrument/timing.h"

#include "instrument/dataflow.h"
#include "instrument/ir.h"
#include "options/options.h"
#include "runtime/memory/cycles.h"
#include "sim/cycles/prepare.h"

static const DataflowItem *next, *end, *instruction;

/* The trace that is being gathered. */
static TimedBlock draft;
static TimedInstruction instructions[TRACE_MAX_INSTRUCTIONS];
static Uop uops[TRACE_MAX_UOPS];
static CellCopy copies[DATAFLOW_MAX_COPIES];
static UInt instruction_count, address_count;

void timing_start_superblock(const IRSB *in)
{
    UInt count;
    next = dataflow_of(in, &count);
    end = next + count;
}

static void add_instruction(UInt slots)
{
    Trace *trace = &draft.trace;
    const Addr address = instruction->instruction.address;
    tl_assert(instruction_count < COUNT_OF(instructions));
    if (instruction_count == 0)
        trace->start = address;
    trace->end = address + instruction->instruction.length;
    trace->last_instruction = instruction_count;
    trace->slots += slots;
    instructions[instruction_count++] =
        (TimedInstruction){.source = source_at(mapping_at(address), address),
                           .offset = address - trace->start,
                           .slots = slots};
}

static void add_uop(IRSB *out, const DataflowItem *item)
{
    Trace *trace = &draft.trace;
    tl_assert(trace->uop_count < TRACE_MAX_UOPS);
    Uop *uop = &uops[trace->uop_count++];
    *uop = item->uop.uop;
    uop->instruction = trace->last_instruction;
    if (!uop_has_address(uop->kind))
        return;
    /* An access that is masked off can have any address. */
    IRExpr *address = item->uop.address;
    if (item->uop.guard != NULL)
        address = ir_assign(out, Ity_I64, IRExpr_ITE(item->uop.guard, address, ir_word(0)));
    addStmtToIRSB(out,
                  IRStmt_Store(Iend_LE, ir_pointer(&cycles_addresses[address_count++]), address));
}

/* Returns where the program goes on. */
static IRExpr *add_exit(IRSB *out, const DataflowItem *item)
{
    Trace *trace = &draft.trace;
    trace->ending = item->exit.ending;
    trace->copies = VG_(memcpy)(copies, item->exit.copies, item->exit.copy_count * sizeof *copies);
    trace->copy_count = item->exit.copy_count;
    if (!item->exit.always_copies)
        trace->exit = item->exit.next->Iex.Const.con->Ico.U64;
    return item->exit.guard == NULL ? item->exit.next
                                    : ir_assign(out, Ity_I64,
                                                IRExpr_ITE(item->exit.guard, item->exit.next,
                                                           ir_word(item->exit.otherwise)));
}

static Bool is_due(Int position)
{
    return next < end && (next->statement < position ||
                          (next->statement == position && next->kind != ITEM_INSTRUCTION));
}

static void add_trace(IRSB *out, const Extent *extent, Int position)
{
    draft = (TimedBlock){.function = extent->function,
                         .bias = extent->bias,
                         .instructions = instructions,
                         .trace.uops = uops};
    instruction_count = address_count = 0;
    if (next->kind != ITEM_INSTRUCTION) /* it began in the trace before */
        add_instruction(0);
    IRExpr *going_on = NULL;
    for (; going_on == NULL && is_due(position); next++) {
        if (next->kind == ITEM_INSTRUCTION) {
            instruction = next;
            add_instruction(next->instruction.slots);
        } else if (next->kind == ITEM_UOP) {
            add_uop(out, next);
        } else {
            going_on = add_exit(out, next);
        }
    }
    trace_prepare(&draft.trace, options.core);
    ir_call(out, NULL, (AnyHelper *)cycles_run, timed_block_intern(&draft),
            going_on != NULL ? going_on : ir_word(0));
}

void timing_catch_up(IRSB *out, const Extent *extent, Int position)
{
    while (is_due(position))
        add_trace(out, extent, position);
}
