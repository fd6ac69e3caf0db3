#include "instrument/values.h"

#include "arch.h"

static Value *values;
static Int capacity;

void values_reset(const IRSB *in)
{
    const Int count = in->tyenv->types_used;
    if (count > capacity) {
        capacity = 2 * count;
        values = VG_(realloc)("cgprof.values", values, capacity * sizeof *values);
    }
    for (Int i = 0; i < count; i++)
        values[i] = (Value){.base = i};
}

Value value_of(const IRExpr *atom)
{
    if (atom->tag == Iex_RdTmp)
        return values[atom->Iex.RdTmp.tmp];
    return (Value){.base = IRTemp_INVALID, .offset = (Word)atom->Iex.Const.con->Ico.U64};
}

static void note_arithmetic(Value *result, IROp operation, const IRExpr *left, const IRExpr *right)
{
    const Value start = value_of(left);
    if (right->tag == Iex_Const && operation != Iop_And64) {
        const UWord amount = right->Iex.Const.con->Ico.U64;
        const Word offset = (Word)(start.offset + (operation == Iop_Add64 ? amount : -amount));
        if (start.base == IRTemp_INVALID ||
            (-VALUE_MAX_OFFSET < offset && offset < VALUE_MAX_OFFSET)) {
            result->base = start.base;
            result->offset = offset;
        }
    }
    result->is_from_stack = start.is_from_stack;
}

void values_note(IRTemp temporary, const IRExpr *expression)
{
    Value *result = &values[temporary];
    if (expression->tag == Iex_RdTmp) {
        *result = value_of(expression);
    } else if (expression->tag == Iex_Load) {
        const Value address = value_of(expression->Iex.Load.addr);
        result->loaded_from = address.base == IRTemp_INVALID ? address.offset : 0;
    } else if (expression->tag == Iex_Get) {
        const Int offset = expression->Iex.Get.offset;
        result->is_from_stack = offset == ARCH_SP_OFFSET || offset == ARCH_FRAME_POINTER_OFFSET;
    } else if (expression->tag == Iex_Binop) {
        const IROp operation = expression->Iex.Binop.op;
        if (operation == Iop_Add64 || operation == Iop_Sub64 || operation == Iop_And64)
            note_arithmetic(result, operation, expression->Iex.Binop.arg1,
                            expression->Iex.Binop.arg2);
    }
}
