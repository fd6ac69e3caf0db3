#include "backend/amd64/dead_writes.h"

#include "arch.h"

static Bool writes(const IRStmt *statement, Int offset)
{
    return statement->tag == Ist_Put && statement->Ist.Put.offset == offset;
}

Bool statement_may_fault(const IRStmt *statement)
{
    const IRExpr *value = statement->tag == Ist_WrTmp ? statement->Ist.WrTmp.data : NULL;
    if (value != NULL)
        return value->tag == Iex_Load ||
               (value->tag == Iex_Binop && arch_operation_may_trap(value->Iex.Binop.op));
    return statement->tag != Ist_Put && statement->tag != Ist_IMark && statement->tag != Ist_NoOp &&
           statement->tag != Ist_AbiHint && statement->tag != Ist_Exit;
}

/* Every exit sets the instruction pointer itself, so only a fault reads an earlier value. */
static void drop_instruction_pointers(IRSB *superblock)
{
    Bool is_needed = False;
    for (Int i = superblock->stmts_used - 1; i >= 0; i--) {
        const Bool is_write = writes(superblock->stmts[i], ARCH_IP_OFFSET);
        if (is_write && !is_needed)
            superblock->stmts[i] = IRStmt_NoOp();
        is_needed = !is_write && (is_needed || statement_may_fault(superblock->stmts[i]));
    }
}

/* The numbers of VEX's AMD64G_CC_OP_ADDB to _SUBQ, and _LOGICB to _LOGICQ, which are not public. */
enum {
    FIRST_ARITHMETIC = 1,
    LAST_ARITHMETIC = 8,
    FIRST_LOGICAL = 17,
    LAST_LOGICAL = 20
};

/* Whether the flags after an operation do not depend on the operand at this offset. */
static Bool flags_ignore(ULong operation, Int offset)
{
    const Bool is_arithmetic = FIRST_ARITHMETIC <= operation && operation <= LAST_ARITHMETIC;
    const Bool is_logical = FIRST_LOGICAL <= operation && operation <= LAST_LOGICAL;
    return (offset == offsetof(Registers, guest_CC_NDEP) && (is_arithmetic || is_logical)) ||
           (offset == offsetof(Registers, guest_CC_DEP2) && is_logical);
}

/* VEX keeps the flags as an operation and three operands, and zeroes those that it does not use. */
static void drop_flag_operands(IRSB *superblock)
{
    const IRExpr *operation = NULL; /* of the current instruction */
    for (Int i = 0; i < superblock->stmts_used; i++) {
        const IRStmt *statement = superblock->stmts[i];
        if (statement->tag == Ist_IMark)
            operation = NULL;
        else if (writes(statement, offsetof(Registers, guest_CC_OP)))
            operation = statement->Ist.Put.data;
        else if (statement->tag == Ist_Put && operation != NULL && operation->tag == Iex_Const &&
                 statement->Ist.Put.data->tag == Iex_Const &&
                 flags_ignore(operation->Iex.Const.con->Ico.U64, statement->Ist.Put.offset))
            superblock->stmts[i] = IRStmt_NoOp();
    }
}

void dead_writes_drop(IRSB *superblock)
{
    drop_instruction_pointers(superblock);
    drop_flag_operands(superblock);
}
