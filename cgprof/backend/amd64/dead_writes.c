#include "backend/amd64/dead_writes.h"

#include "arch/arch.h"

static Bool writes(const IRStmt *statement, Int offset)
{
    return statement->tag == Ist_Put && statement->Ist.Put.offset == offset;
}

/* A division can too, but superblock.c gives it an instruction pointer of its own. */
static Bool may_fault(const IRStmt *statement)
{
    if (statement->tag == Ist_WrTmp)
        return statement->Ist.WrTmp.data->tag == Iex_Load;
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
        is_needed = !is_write && (is_needed || may_fault(superblock->stmts[i]));
    }
}

/* VEX keeps the flags as an operation and three operands, and zeroes those that it does not use. */
static void drop_flag_operands(IRSB *superblock)
{
    const IRExpr *operation = NULL; /* of the current instruction */
    for (Int i = 0; i < superblock->stmts_used; i++) {
        const IRStmt *statement = superblock->stmts[i];
        if (statement->tag == Ist_IMark)
            operation = NULL;
        else if (writes(statement, ARCH_FLAGS_OPERATION_OFFSET))
            operation = statement->Ist.Put.data;
        else if (statement->tag == Ist_Put && operation != NULL && operation->tag == Iex_Const &&
                 statement->Ist.Put.data->tag == Iex_Const &&
                 arch_flags_ignore(operation->Iex.Const.con->Ico.U64, statement->Ist.Put.offset))
            superblock->stmts[i] = IRStmt_NoOp();
    }
}

void dead_writes_drop(IRSB *superblock)
{
    drop_instruction_pointers(superblock);
    drop_flag_operands(superblock);
}
