#include "instrument/ir.h"

IRExpr *ir_word(UWord value)
{
    return IRExpr_Const(IRConst_U64(value));
}

IRExpr *ir_pointer(const void *pointer)
{
    return ir_word((UWord)pointer);
}

IRExpr *ir_assign(IRSB *out, IRType type, IRExpr *expression)
{
    const IRTemp temporary = newIRTemp(out->tyenv, type);
    addStmtToIRSB(out, IRStmt_WrTmp(temporary, expression));
    return IRExpr_RdTmp(temporary);
}

IRExpr *ir_get(IRSB *out, Int offset)
{
    return ir_assign(out, Ity_I64, IRExpr_Get(offset, Ity_I64));
}

void ir_put(IRSB *out, Int offset, IRExpr *value)
{
    addStmtToIRSB(out, IRStmt_Put(offset, value));
}

IRExpr *ir_add(IRSB *out, IRExpr *value, Word addend)
{
    return addend == 0 ? value
                       : ir_assign(out, Ity_I64, IRExpr_Binop(Iop_Add64, value, ir_word(addend)));
}

IRExpr *ir_compare(IRSB *out, IROp operation, IRExpr *value, UWord constant)
{
    return ir_assign(out, Ity_I1, IRExpr_Binop(operation, value, ir_word(constant)));
}

void ir_exit(IRSB *out, IRExpr *guard, Addr target)
{
    addStmtToIRSB(out, IRStmt_Exit(guard, Ijk_Boring, IRConst_U64(target), ARCH_IP_OFFSET));
}

Addr ir_address_after(const IRSB *in, Int index)
{
    while (++index < in->stmts_used) {
        if (in->stmts[index]->tag == Ist_IMark)
            return in->stmts[index]->Ist.IMark.addr;
    }
    return in->next->tag == Iex_Const ? in->next->Iex.Const.con->Ico.U64 : 0;
}

void ir_call(IRSB *out, IRExpr *guard, AnyHelper *helper, const void *subject, IRExpr *value)
{
    ir_call_with(out, guard, helper,
                 value != NULL ? mkIRExprVec_3(IRExpr_GSPTR(), ir_pointer(subject), value)
                               : mkIRExprVec_2(IRExpr_GSPTR(), ir_pointer(subject)));
}

void ir_call_with(IRSB *out, IRExpr *guard, AnyHelper *helper, IRExpr **arguments)
{
    IRDirty *call = unsafeIRDirty_0_N(0, "cgprof", VG_(fnptr_to_fnentry)(helper), arguments);
    if (guard != NULL)
        call->guard = guard;
    live_declare_use(call);
    addStmtToIRSB(out, IRStmt_Dirty(call));
}
