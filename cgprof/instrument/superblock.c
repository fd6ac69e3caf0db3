#include "instrument/superblock.h"

#include "base/warnings.h"
#include "determinism/determinism.h"
#include "determinism/scheduler/checkpoints.h"
#include "instrument/checkpoint.h"
#include "instrument/exits.h"
#include "instrument/ir.h"
#include "instrument/timing.h"
#include "instrument/values.h"
#include "model/code/inlined_regions.h"
#include "model/code/perf_map.h"
#include "options/options.h"
#include "runtime/calls/calls.h"
#include "runtime/calls/stacks.h"
#include "runtime/heap/heap.h"
#include "runtime/heap/unseen.h"
#include "runtime/process/instrumentation.h"
#include "runtime/process/threads.h"
#include "runtime/state/tracking.h"

static Builder builder;
static ExitFacts facts;

/* Another superblock can come from anywhere, so each says where it starts. */
static void follow_inlined_region(Addr address, Bool is_first_in_function)
{
    static Bool was_inside;
    const Bool is_inside = source_is_in_region(source_at(mapping_at(address), address));
    if (is_inside == was_inside && !is_first_in_function)
        return;
    was_inside = is_inside;
    builder_finish_and_time(&builder);
    ir_call(builder.out, NULL, (AnyHelper *)collection_set_inlined_region, (void *)(UWord)is_inside,
            NULL);
}

static void visit_instruction(Addr address, UInt length)
{
    const Function *before = builder.extent.function;
    if (!range_holds(builder.extent.range, address)) {
        Function *previous = builder.extent.function;
        Function *on_top = frames_depth() > 0 ? running.top->edge->callee : NULL;
        const Extent extent = extent_at(address, previous != NULL ? previous : on_top);
        if (previous != NULL && extent.function != previous)
            exits_fall_into(&builder, address);
        builder.extent = extent;
    }
    if (function_has_inlined_region(&builder.extent))
        follow_inlined_region(address, builder.extent.function != before);
    facts.has_side_exit = False;
    /* An instruction that VEX cannot decode has length 0. */
    builder_add_instruction(&builder, address, VG_MAX(length, VG_MIN_INSTR_SZB));
    if ((options.rules_given & RULE_ALLOCATOR) && !heap_is_in_allocator())
        unseen_note_inlined_code(builder.extent.function, builder.current.source);
}

static UInt size_of(const IRExpr *expression)
{
    return sizeofIRType(typeOfIRExpr(builder.out->tyenv, expression));
}

static Bool is_division(const IRExpr *expression)
{
    return expression->tag == Iex_Binop && arch_operation_may_trap(expression->Iex.Binop.op);
}

/* VEX does not expect a division to fault: it lets the instruction pointer go stale, and puts the
 * division off until its result is used. */
static void copy_division(IRStmt *statement)
{
    IRSB *out = builder.out;
    builder_note_fault_risk(&builder);
    ir_put(out, ARCH_IP_OFFSET, ir_word(builder.address));
    addStmtToIRSB(out, statement);
    IRExpr *result = IRExpr_RdTmp(statement->Ist.WrTmp.tmp);
    if (size_of(result) > sizeof(ULong))
        result = ir_assign(out, Ity_I64, IRExpr_Unop(Iop_128to64, result));
    ir_put(out, GUEST_OFFSET(quotient), result);
}

static void visit_assignment(IRTemp temporary, IRExpr *value)
{
    values_note(temporary, value);
    if (value->tag == Iex_Load)
        builder_add_access(&builder, EVENT_DR, value->Iex.Load.addr,
                           sizeofIRType(value->Iex.Load.ty));
}

/* A guarded access is a block of its own, which is counted under the same guard. */
static void copy_guarded(IRStmt *statement, IRExpr *guard, IREffect effect, IRExpr *address,
                         UInt size)
{
    const Bool is_certain =
        guard == NULL || (guard->tag == Iex_Const && guard->Iex.Const.con->Ico.U1);
    const Bool is_apart = options.cache_sim && !is_certain;
    if (is_apart)
        builder_finish(&builder);
    if (effect != Ifx_Write)
        builder_add_access(&builder, EVENT_DR, address, size);
    if (effect != Ifx_Read)
        builder_add_access(&builder, EVENT_DW, address, size);
    addStmtToIRSB(builder.out, statement);
    if (is_apart)
        builder_finish_guarded(&builder, guard);
}

static Bool copy_if_access(IRStmt *statement)
{
    if (statement->tag == Ist_Store) {
        facts.stores = True;
        copy_guarded(statement, NULL, Ifx_Write, statement->Ist.Store.addr,
                     size_of(statement->Ist.Store.data));
    } else if (statement->tag == Ist_StoreG) {
        const IRStoreG *store = statement->Ist.StoreG.details;
        copy_guarded(statement, store->guard, Ifx_Write, store->addr, size_of(store->data));
    } else if (statement->tag == Ist_LoadG) {
        const IRLoadG *load = statement->Ist.LoadG.details;
        IRType widened, loaded;
        typeOfIRLoadGOp(load->cvt, &widened, &loaded);
        copy_guarded(statement, load->guard, Ifx_Read, load->addr, sizeofIRType(loaded));
    } else if (statement->tag == Ist_CAS) {
        const IRCAS *swap = statement->Ist.CAS.details;
        copy_guarded(statement, NULL, Ifx_Modify, swap->addr,
                     size_of(swap->dataLo) * (swap->dataHi != NULL ? 2 : 1));
    } else if (statement->tag == Ist_LLSC) {
        const IRExpr *stored = statement->Ist.LLSC.storedata;
        copy_guarded(statement, NULL, stored != NULL ? Ifx_Write : Ifx_Read,
                     statement->Ist.LLSC.addr,
                     size_of(stored != NULL ? stored : IRExpr_RdTmp(statement->Ist.LLSC.result)));
    } else if (statement->tag == Ist_Dirty && statement->Ist.Dirty.details->mFx != Ifx_None) {
        const IRDirty *helper = statement->Ist.Dirty.details;
        copy_guarded(statement, helper->guard, helper->mFx, helper->mAddr, helper->mSize);
    } else {
        return False;
    }
    return True;
}

static void visit_put(Int offset, IRExpr *value)
{
    if (offset != ARCH_SP_OFFSET || facts.replaces_sp || size_of(value) != sizeof(Addr) ||
        value_of(value).is_from_stack)
        return;
    facts.replaces_sp = True;
    IRExpr **arguments = mkIRExprVec_2(ir_get(builder.out, ARCH_SP_OFFSET), value);
    addStmtToIRSB(builder.out, IRStmt_Dirty(unsafeIRDirty_0_N(
                                   0, "stacks_pointer_replaced",
                                   VG_(fnptr_to_fnentry)(stacks_pointer_replaced), arguments)));
}

static void visit_side_exit(const IRSB *in, Int index)
{
    const IRJumpKind kind = in->stmts[index]->Ist.Exit.jk;
    /* An alignment check, say. Like any fault, it does not end the block. */
    if (kind == Ijk_SigSEGV || kind == Ijk_SigBUS) {
        builder_note_fault_risk(&builder);
        return;
    }
    facts.has_side_exit = True;
    exits_side(&builder, in, index);
}

static void copy_statement(const IRSB *in, Int index)
{
    IRStmt *statement = in->stmts[index];
    if (statement->tag == Ist_WrTmp && is_division(statement->Ist.WrTmp.data)) {
        copy_division(statement);
        return;
    }
    if (statement->tag == Ist_IMark)
        visit_instruction(statement->Ist.IMark.addr, statement->Ist.IMark.len);
    else if (statement->tag == Ist_WrTmp)
        visit_assignment(statement->Ist.WrTmp.tmp, statement->Ist.WrTmp.data);
    else if (statement->tag == Ist_Put)
        visit_put(statement->Ist.Put.offset, statement->Ist.Put.data);
    else if (statement->tag == Ist_Exit)
        visit_side_exit(in, index);
    else if (statement->tag == Ist_NoOp || statement->tag == Ist_AbiHint ||
             copy_if_access(statement))
        return;
    addStmtToIRSB(builder.out, statement);
}

static IRSB *discard_and_restart(const IRSB *in, Range range, Addr address)
{
    IRSB *out = deepCopyIRSBExceptStmts(in);
    ir_put(out, ARCH_DISCARD_START_OFFSET, ir_word(range.start));
    ir_put(out, ARCH_DISCARD_SIZE_OFFSET, ir_word(range.end - range.start));
    out->next = ir_word(address);
    out->jumpkind = Ijk_InvalICache;
    return out;
}

/* A JIT can reuse memory for another function, and translations of bytes that happen to be the same
 * would still count for the old one. */
static Range replaced_code(Addr address)
{
    if (mapping_at(address)->object->path == name_unknown())
        perf_map_find(address);
    return perf_map_take_replaced();
}

static void explain_undecodable(const IRSB *in)
{
    const HChar *warning = in->jumpkind == Ijk_NoDecode && in->next->tag == Iex_Const
                               ? arch_explain_undecodable(in->next->Iex.Const.con->Ico.U64)
                               : NULL;
    if (warning != NULL)
        warning_add(warning);
}

IRSB *superblock_instrument(const Backend *backend, const VgCallbackClosure *closure, IRSB *in)
{
    in->jumpkind = arch_jump_kind(in);
    explain_undecodable(in);
    determinism_pin_superblock(in);
    if (checkpoints_are_on())
        in = checkpoint_prepend(in, closure->nraddr);
    if (!tracking_is_on())
        return instrumentation_starts_in(in, closure->readdr)
                   ? discard_and_restart(in,
                                         (Range){ALL_CODE_START, ALL_CODE_START + ALL_CODE_SIZE},
                                         closure->nraddr)
                   : in;
    threads_select(closure->tid);
    const Range replaced = replaced_code(closure->readdr);
    if (replaced.end != 0) {
        calls_follow_new_code(replaced, closure->readdr);
        return discard_and_restart(in, replaced, closure->nraddr);
    }
    IRSB *out = deepCopyIRSBExceptStmts(in);
    builder_start(&builder, backend, out);
    values_reset(in);
    if (options.cycle_sim)
        timing_start_superblock(in);
    if (backend->start_superblock != NULL)
        backend->start_superblock(in, out);
    facts = (ExitFacts){0};

    Int index = 0;
    for (; in->stmts[index]->tag != Ist_IMark; index++) /* the core's own preamble */
        addStmtToIRSB(out, in->stmts[index]);
    for (builder.position = index; builder.position < in->stmts_used; builder.position++)
        copy_statement(in, builder.position);
    exits_final(&builder, in, facts);
    return out;
}
