#include "instrument/checkpoint.h"

#include "determinism/scheduler/spinning.h"
#include "instrument/ir.h"

/* How a temporary is computed, apart from changes of its width. */
static const IRExpr *definition_of(const IRSB *in, Int before, const IRExpr *value)
{
    for (Int i = before - 1; i >= 0 && value->tag == Iex_RdTmp; i--) {
        const IRStmt *statement = in->stmts[i];
        if (statement->tag != Ist_WrTmp || statement->Ist.WrTmp.tmp != value->Iex.RdTmp.tmp)
            continue;
        value = statement->Ist.WrTmp.data;
        if (value->tag == Iex_Unop)
            value = value->Iex.Unop.arg;
    }
    return value;
}

static Bool is_load_from(const IRExpr *value, const IRExpr *address)
{
    return value->tag == Iex_Load && eqIRAtom(value->Iex.Load.addr, address);
}

/* Whether the statement stores a sum with what was there before. No register need show the sum
 * afterwards, so a probe would miss that progress. */
static Bool counts_in_memory(const IRSB *in, Int index)
{
    const IRStmt *store = in->stmts[index];
    if (store->tag != Ist_Store && store->tag != Ist_CAS)
        return False;
    const Bool is_atomic = store->tag == Ist_CAS;
    const IRExpr *address = is_atomic ? store->Ist.CAS.details->addr : store->Ist.Store.addr;
    const IRExpr *sum = definition_of(
        in, index, is_atomic ? store->Ist.CAS.details->dataLo : store->Ist.Store.data);
    if (sum->tag != Iex_Binop)
        return False;
    /* An atomic bit test sets the same bit in each round. */
    if (is_atomic && !(sum->Iex.Binop.op >= Iop_Add8 && sum->Iex.Binop.op <= Iop_Sub64))
        return False;
    return is_load_from(definition_of(in, index, sum->Iex.Binop.arg1), address) ||
           is_load_from(definition_of(in, index, sum->Iex.Binop.arg2), address);
}

IRSB *checkpoint_prepend(IRSB *in, Addr address)
{
    Word instructions = 0;
    Bool counts = False;
    for (Int i = 0; i < in->stmts_used; i++) {
        instructions += in->stmts[i]->tag == Ist_IMark;
        counts = counts || counts_in_memory(in, i);
    }
    spinning_set_counts_in_memory(address, counts);

    IRSB *out = deepCopyIRSBExceptStmts(in);
    IRExpr *budget = ir_get(out, GUEST_OFFSET(shared.budget));
    addStmtToIRSB(out, IRStmt_Exit(ir_compare(out, Iop_CmpLT64S, budget, 0), ARCH_CHECKPOINT_JUMP,
                                   IRConst_U64(address), ARCH_IP_OFFSET));
    /* The core cannot resume at the original of a wrapped function, so it must not stop there. */
    if (in->jumpkind != Ijk_NoRedir) {
        ir_put(out, GUEST_OFFSET(shared.budget), ir_add(out, budget, -instructions));
        const SpinSite *site = spinning_site_at(address);
        if (site != NULL)
            ir_call(out, NULL, (AnyHelper *)spinning_on_site, site, NULL);
        if (in->jumpkind == Ijk_Yield)
            ir_call_with(out, NULL, (AnyHelper *)spinning_on_pause, mkIRExprVec_1(IRExpr_GSPTR()));
    }
    for (Int i = 0; i < in->stmts_used; i++)
        addStmtToIRSB(out, in->stmts[i]);
    return out;
}
