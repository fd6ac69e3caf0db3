#include "sim/cycles/prepare.h"

static const struct {
    uint8_t unit;
    uint8_t cause; /* of a wait for its result */
} kinds[UOP_KIND_COUNT] = {
    [UOP_ALU] = {UNIT_ALU, CYCLE_STALL_CORE},
    [UOP_BRANCH] = {UNIT_BRANCH, CYCLE_STALL_CORE},
    [UOP_VECTOR] = {UNIT_VECTOR, CYCLE_STALL_CORE},
    [UOP_MULTIPLY] = {UNIT_MULTIPLIER, CYCLE_STALL_CORE},
    [UOP_VECTOR_MULTIPLY] = {UNIT_FLOAT_MULTIPLIER, CYCLE_STALL_CORE},
    [UOP_FLOAT_ADD] = {UNIT_FLOAT_ADDER, CYCLE_CORE_FLOAT},
    [UOP_FLOAT_MULTIPLY] = {UNIT_FLOAT_MULTIPLIER, CYCLE_CORE_FLOAT},
    [UOP_FLOAT_FUSED] = {UNIT_FLOAT_MULTIPLIER, CYCLE_CORE_FLOAT},
    [UOP_FLOAT_CONVERT] = {UNIT_FLOAT_ADDER, CYCLE_CORE_FLOAT},
    [UOP_MICROCODE] = {UNIT_MICROCODE, CYCLE_CORE_MICROCODE},
    [UOP_DIVIDE_32] = {UNIT_DIVIDER, CYCLE_CORE_DIVIDE},
    [UOP_DIVIDE_64] = {UNIT_DIVIDER, CYCLE_CORE_DIVIDE},
    [UOP_FLOAT_DIVIDE_32] = {UNIT_FLOAT_DIVIDER, CYCLE_CORE_DIVIDE},
    [UOP_FLOAT_DIVIDE_64] = {UNIT_FLOAT_DIVIDER, CYCLE_CORE_DIVIDE},
    [UOP_FLOAT_ROOT_32] = {UNIT_FLOAT_DIVIDER, CYCLE_CORE_DIVIDE},
    [UOP_FLOAT_ROOT_64] = {UNIT_FLOAT_DIVIDER, CYCLE_CORE_DIVIDE},
    [UOP_TRANSCENDENTAL] = {UNIT_MICROCODE, CYCLE_CORE_MICROCODE},
    [UOP_LOAD] = {UNIT_LOAD, CYCLE_STALL_CORE},
    [UOP_LOAD_VECTOR] = {UNIT_LOAD, CYCLE_STALL_CORE},
    [UOP_STORE] = {UNIT_STORE, CYCLE_STALL_CORE},
    [UOP_STORE_VECTOR] = {UNIT_STORE, CYCLE_STALL_CORE},
    [UOP_STRING_LOAD] = {UNIT_NONE, CYCLE_CORE_MICROCODE},
    [UOP_STRING_STORE] = {UNIT_NONE, CYCLE_CORE_MICROCODE},
    [UOP_ATOMIC] = {UNIT_NONE, CYCLE_CORE_ATOMIC},
    [UOP_FENCE] = {UNIT_NONE, CYCLE_CORE_ATOMIC},
    [UOP_PAUSE] = {UNIT_NONE, CYCLE_CORE_ATOMIC},
    [UOP_SERIALIZE] = {UNIT_NONE, CYCLE_CORE_MICROCODE},
    [UOP_SYSCALL] = {UNIT_NONE, CYCLE_CORE_SYSCALL},
};

static void find_busiest_unit(Trace *trace, const Core *core)
{
    uint32_t times[UNIT_COUNT] = {0};
    trace->busy_unit = UNIT_NONE;
    trace->busy_time = trace->slots * core->slot;
    for (const Uop *uop = trace->uops; uop < trace->uops + trace->uop_count; uop++) {
        const Unit unit = kinds[uop->kind].unit;
        times[unit] += core->uops[uop->kind].interval;
        if (unit == UNIT_NONE || times[unit] <= trace->busy_time)
            continue;
        trace->busy_unit = unit;
        trace->busy_time = times[unit];
        trace->busy_instruction = uop->instruction;
    }
}

/* Replaces a cell wherever it is read after `uop`, and says whether it is read there at all. */
static bool replace_reads(Trace *trace, Uop *uop, Cell cell, Cell replacement)
{
    bool is_read = false;
    while (++uop < trace->uops + trace->uop_count) {
        for (Cell *input = uop->inputs; input < uop->inputs + UOP_INPUTS; input++) {
            is_read |= *input == cell;
            *input = *input == cell ? replacement : *input;
        }
    }
    for (CellCopy *copy = trace->copies; copy < trace->copies + trace->copy_count; copy++) {
        is_read |= copy->from == cell;
        copy->from = copy->from == cell ? replacement : copy->from;
    }
    return is_read;
}

/* A uop can write straight to its register if nothing after it needs the old value. */
static void drop_copies(Trace *trace)
{
    for (unsigned i = trace->uop_count; i-- > 0;) {
        Uop *uop = &trace->uops[i];
        for (const CellCopy *copy = trace->copies; copy < trace->copies + trace->copy_count;
             copy++) {
            if (copy->from != uop->result || replace_reads(trace, uop, copy->to, copy->to))
                continue;
            replace_reads(trace, uop, uop->result, copy->to);
            uop->result = copy->to;
            break;
        }
    }
    uint8_t kept = 0;
    for (unsigned i = 0; i < trace->copy_count; i++) {
        if (trace->copies[i].from != trace->copies[i].to)
            trace->copies[kept++] = trace->copies[i];
    }
    trace->copy_count = kept;
}

void trace_prepare(Trace *trace, const Core *core)
{
    for (Uop *uop = trace->uops; uop < trace->uops + trace->uop_count; uop++)
        uop->cause = kinds[uop->kind].cause;
    find_busiest_unit(trace, core);
    if (trace->exit == 0)
        drop_copies(trace);
}
