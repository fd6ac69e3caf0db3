#include "instrument/legalize.h"

#include "instrument/ir.h"
#include "instrument/linked.h"

static void pass_state_by_address(IRSB *out, IRDirty *call)
{
    for (IRExpr **argument = call->args; *argument != NULL; argument++) {
        if ((*argument)->tag == Iex_GSPTR)
            *argument = ir_get(out, GUEST_OFFSET(self));
    }
}

IRSB *legalize(IRSB *in)
{
    if (ARCH_VEX_PASSES_STATE && !ARCH_HAS_LOAD_LINKED)
        return in;
    IRSB *out = deepCopyIRSBExceptStmts(in);
    for (Int i = 0; i < in->stmts_used; i++) {
        IRStmt *statement = in->stmts[i];
        if (!ARCH_VEX_PASSES_STATE && statement->tag == Ist_Dirty)
            pass_state_by_address(out, statement->Ist.Dirty.details);
        if (linked_concerns(statement))
            linked_append(out, statement);
        else
            addStmtToIRSB(out, statement);
    }
    return out;
}
