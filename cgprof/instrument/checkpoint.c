#include "instrument/checkpoint.h"

#include "determinism/scheduler/spinning.h"
#include "instrument/ir.h"

enum {
    DEEPEST_ADDRESS = 4 /* in operations, as for an element of an array that a pointer leads to */
};

/* Follows a value back through changes of its width, to the statement that makes it; or NULL. */
static const IRStmt *origin_of(const IRSB *in, Int before, const IRExpr *value)
{
    for (Int i = before - 1; i >= 0 && value->tag == Iex_RdTmp; i--) {
        const IRStmt *statement = in->stmts[i];
        if (statement->tag == Ist_LLSC && statement->Ist.LLSC.result == value->Iex.RdTmp.tmp)
            return statement;
        if (statement->tag != Ist_WrTmp || statement->Ist.WrTmp.tmp != value->Iex.RdTmp.tmp)
            continue;
        value = statement->Ist.WrTmp.data;
        if (value->tag == Iex_Unop)
            value = value->Iex.Unop.arg;
        else if (value->tag != Iex_RdTmp)
            return statement;
    }
    return NULL;
}

static const IRExpr *expression_of(const IRStmt *statement, IRExprTag tag)
{
    return statement != NULL && statement->tag == Ist_WrTmp && statement->Ist.WrTmp.data->tag == tag
               ? statement->Ist.WrTmp.data
               : NULL;
}

/* Whether both are worked out in the same way. VEX does not merge such expressions. */
/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static Bool are_alike(const IRSB *in, Int before, const IRExpr *a, const IRExpr *b, UInt depth)
{
    if (eqIRAtom(a, b))
        return True;
    if (depth == 0)
        return False;
    const IRStmt *first = origin_of(in, before, a), *second = origin_of(in, before, b);
    if (first != NULL && first == second)
        return True;
    if ((a = expression_of(first, Iex_Load)) != NULL &&
        (b = expression_of(second, Iex_Load)) != NULL)
        return are_alike(in, before, a->Iex.Load.addr, b->Iex.Load.addr, depth - 1);
    return (a = expression_of(first, Iex_Binop)) != NULL &&
           (b = expression_of(second, Iex_Binop)) != NULL && a->Iex.Binop.op == b->Iex.Binop.op &&
           are_alike(in, before, a->Iex.Binop.arg1, b->Iex.Binop.arg1, depth - 1) &&
           are_alike(in, before, a->Iex.Binop.arg2, b->Iex.Binop.arg2, depth - 1);
}

static Bool is_loaded_from(const IRSB *in, Int before, const IRExpr *value, const IRExpr *address)
{
    const IRStmt *origin = origin_of(in, before, value);
    if (origin != NULL && origin->tag == Ist_LLSC)
        return eqIRAtom(origin->Ist.LLSC.addr, address);
    const IRExpr *load = expression_of(origin, Iex_Load);
    /* A load and a store that are two instructions each work out the address. */
    return load != NULL && are_alike(in, before, load->Iex.Load.addr, address,
                                     ARCH_ADDS_TO_MEMORY ? 0 : DEEPEST_ADDRESS);
}

/* Whether the statement stores a sum with what was there before. No register need show the sum
 * afterwards, so a probe would miss that progress. */
static Bool counts_in_memory(const IRSB *in, Int index)
{
    const IRStmt *store = in->stmts[index];
    const IRExpr *address = NULL, *value = NULL;
    if (store->tag == Ist_Store) {
        address = store->Ist.Store.addr;
        value = store->Ist.Store.data;
    } else if (store->tag == Ist_CAS) {
        address = store->Ist.CAS.details->addr;
        value = store->Ist.CAS.details->dataLo;
    } else if (store->tag == Ist_LLSC) {
        address = store->Ist.LLSC.addr;
        value = store->Ist.LLSC.storedata;
    }
    const IRExpr *sum =
        value != NULL ? expression_of(origin_of(in, index, value), Iex_Binop) : NULL;
    if (sum == NULL)
        return False;
    /* An atomic bit test sets the same bit in each round. */
    if (store->tag != Ist_Store &&
        !(sum->Iex.Binop.op >= Iop_Add8 && sum->Iex.Binop.op <= Iop_Sub64))
        return False;
    return is_loaded_from(in, index, sum->Iex.Binop.arg1, address) ||
           is_loaded_from(in, index, sum->Iex.Binop.arg2, address);
}

IRSB *checkpoint_prepend(IRSB *in, Addr address)
{
    Word instructions = 0;
    Bool counts = False, pauses = in->jumpkind == Ijk_Yield;
    for (Int i = 0; i < in->stmts_used; i++) {
        if (in->stmts[i]->tag == Ist_IMark) {
            instructions++;
            pauses = pauses || arch_is_pause(in->stmts[i]->Ist.IMark.addr);
        }
        counts = counts || counts_in_memory(in, i);
    }
    spinning_set_counts_in_memory(address, counts);

    IRSB *out = deepCopyIRSBExceptStmts(in);
    IRExpr *budget = ir_get(out, GUEST_OFFSET(shared.budget));
    addStmtToIRSB(out, IRStmt_Exit(ir_compare(out, Iop_CmpLT64S, budget, 0), Ijk_Sys_syscall,
                                   IRConst_U64(address), ARCH_IP_OFFSET));
    /* The core cannot resume at the original of a wrapped function, so it must not stop there. */
    if (in->jumpkind != Ijk_NoRedir) {
        ir_put(out, GUEST_OFFSET(shared.budget), ir_add(out, budget, -instructions));
        const SpinSite *site = spinning_site_at(address);
        if (site != NULL)
            ir_call(out, NULL, (AnyHelper *)spinning_on_site, site, NULL);
        if (pauses)
            ir_call_with(out, NULL, (AnyHelper *)spinning_on_pause, mkIRExprVec_1(IRExpr_GSPTR()));
    }
    for (Int i = 0; i < in->stmts_used; i++)
        addStmtToIRSB(out, in->stmts[i]);
    if (in->jumpkind == Ijk_Sys_syscall)
        ir_put(out, GUEST_OFFSET(asks_kernel), ir_word(True));
    return out;
}
