#include "backend/amd64/flags.h"

#include "arch.h"
#include "backend/amd64/dead_writes.h"
#include "backend/amd64/host/fault_points.h"
#include "backend/amd64/placeholders.h"
#include "runtime/process/instrumentation.h"

enum {
    FLAGS_START = offsetof(Registers, guest_CC_OP),
    FLAGS_END = offsetof(Registers, guest_CC_NDEP) + sizeof(ULong),
    FLAG_WORDS = (FLAGS_END - FLAGS_START) / sizeof(ULong)
};

static Bool are_read, are_overwritten, faults_are_handled;

static Bool is_in_flags(Int offset)
{
    return FLAGS_START <= offset && offset < FLAGS_END;
}

static Bool writes_flags(const IRStmt *statement)
{
    return statement->tag == Ist_Put && is_in_flags(statement->Ist.Put.offset);
}

static Bool may_read_flags(const IRStmt *statement)
{
    return statement->tag == Ist_Dirty ||
           (statement->tag == Ist_WrTmp && statement->Ist.WrTmp.data->tag == Iex_Get &&
            is_in_flags(statement->Ist.WrTmp.data->Iex.Get.offset));
}

/* The core has options that ask for exact registers at a fault. */
static Bool must_be_exact(void)
{
    return vex_control.iropt_register_updates_default > VexRegUpdUnwindregsAtMemAccess ||
           VG_(clo_px_file_backed) > VexRegUpdUnwindregsAtMemAccess;
}

void flags_start_superblock(const IRSB *in)
{
    Bool may_have_left = False;
    are_read = must_be_exact();
    are_overwritten = False;
    for (Int i = 0; i < in->stmts_used; i++) {
        const IRStmt *statement = in->stmts[i];
        are_read |= may_read_flags(statement);
        may_have_left |=
            statement->tag == Ist_Exit || (faults_are_handled && statement_may_fault(statement));
        are_overwritten |=
            !may_have_left && writes_flags(statement) && statement->Ist.Put.offset == FLAGS_START;
    }
}

Bool flags_are_overwritten(void)
{
    return are_overwritten && !are_read;
}

/* NOLINTNEXTLINE(misc-no-recursion): VEX's own passes go as deep */
static Bool has_the_same_value_later(const IRExpr *expression)
{
    switch (expression->tag) {
    case Iex_Const:
    case Iex_RdTmp:
        return True;
    case Iex_Unop:
        return has_the_same_value_later(expression->Iex.Unop.arg);
    case Iex_Binop:
        return has_the_same_value_later(expression->Iex.Binop.arg1) &&
               has_the_same_value_later(expression->Iex.Binop.arg2);
    default:
        return False;
    }
}

/* An instruction that can fault starts with a write of the instruction pointer. If a handler
 * returns to it, the flags of those before must be there. */
static Bool lets_flags_pass(const IRStmt *statement)
{
    if (statement->tag == Ist_Put && statement->Ist.Put.offset == ARCH_IP_OFFSET)
        return placeholder_has_number(statement->Ist.Put.data);
    return statement->tag != Ist_Exit && statement->tag != Ist_Dirty;
}

void flags_defer_writes(IRSB *superblock)
{
    if (are_read || superblock->jumpkind != Ijk_Boring || superblock->next->tag != Iex_Const)
        return;
    IRStmt **statements = superblock->stmts;
    Int i = superblock->stmts_used - 1;
    const Bool has_side_exit =
        statements[i]->tag == Ist_Exit && statements[i]->Ist.Exit.jk == Ijk_Boring;
    IRStmt *deferred[FLAG_WORDS];
    UInt count = 0, seen = 0;
    for (i -= has_side_exit; i >= 0 && lets_flags_pass(statements[i]); i--) {
        if (!writes_flags(statements[i]))
            continue;
        const UInt word = 1U << (statements[i]->Ist.Put.offset - FLAGS_START) / sizeof(ULong);
        if (!(seen & word) && has_the_same_value_later(statements[i]->Ist.Put.data)) {
            deferred[count++] = statements[i];
            statements[i] = IRStmt_NoOp();
        }
        seen |= word;
    }
    if (count > 0)
        addStmtToIRSB(superblock, placeholder_for(&(Patch){.kind = PATCH_FLAGS,
                                                           .includes_side_exit = has_side_exit}));
    while (count > 0)
        addStmtToIRSB(superblock, deferred[--count]);
}

void flags_before_syscall(UInt number, const UWord *arguments)
{
    if (faults_are_handled || number != __NR_rt_sigaction || arguments[1] == 0 ||
        !fault_points_cover((Int)arguments[0]))
        return;
    faults_are_handled = True;
    valgrind_discard(ALL_CODE_START, ALL_CODE_SIZE);
}
