#include "instrument/exits.h"

#include "base/memory.h"
#include "instrument/ir.h"
#include "instrument/values.h"
#include "options/options.h"
#include "runtime/calls/branches.h"
#include "runtime/calls/calls.h"
#include "runtime/calls/returns.h"

static Addr following_address(const Builder *builder)
{
    return builder->address + builder->current.length;
}

static AnyHelper *direct_helper(const Site *site)
{
    return (AnyHelper *)(site->is_call ? calls_helpers()->call : calls_helpers()->jump);
}

/* What a word of the program's holds now, or 0. */
static Addr peek(Addr address)
{
    const Addr *word = client_readable(address, sizeof *word);
    return word != NULL ? *word : 0;
}

/* Ends the superblock by doing what the stub would, for as long as its slot keeps today's value. */
static void bypass_stub(Builder *builder, Site *site, Addr address)
{
    IRSB *out = builder->out;
    Stub stub;
    if (options.branch_sim || options.cycle_sim || site->function->is_skipped ||
        !arch_decode_stub(address, &stub))
        return;
    const Addr target = peek(stub.slot);
    const Mapping *mapping = mapping_at(target);
    if (!range_holds(mapping->image.code, target) || mapping_in_plt(mapping, target))
        return;
    Edge *edge = site_edge(site, target);
    if (edge->callee->is_stub)
        return;
    IRExpr *now = ir_assign(out, Ity_I64, IRExpr_Load(Iend_LE, Ity_I64, ir_word(stub.slot)));
    ir_exit(out, ir_compare(out, Iop_CmpNE64, now, target), address);
    ir_put(out, GUEST_OFFSET(calling), ir_word(0));
    arch_add_stub_writes(out, &stub, target);
    builder_count_stub(builder, site, address, &stub);
    ir_call(out, NULL, direct_helper(site), edge, NULL);
    out->next = ir_word(target);
}

static void emit_direct(Builder *builder, IRExpr *guard, Site *site, Addr target)
{
    const CallHelpers *helpers = calls_helpers();
    /* Another object can be replaced while this translation stays. */
    if (mapping_at(target) != mapping_at(builder->address)) {
        ir_call(builder->out, guard,
                (AnyHelper *)(site->is_call ? helpers->call_indirect : helpers->jump_indirect),
                site, ir_word(target));
        return;
    }
    Edge *edge = site_edge(site, target);
    if (guard != NULL || !function_is_skipped_stub(edge->callee)) {
        ir_call(builder->out, guard, direct_helper(site), edge, NULL);
        return;
    }
    ir_put(builder->out, GUEST_OFFSET(calling), ir_pointer(site));
    if (builder->is_at_end)
        bypass_stub(builder, site, target);
}

/* Within one function, a jump needs no code at all. */
static void follow_jump(Builder *builder, IRExpr *guard, Addr target)
{
    Function *function = builder->extent.function;
    if (range_holds(builder->extent.range, target))
        return;
    const Function *reached = extent_at(target, function).function;
    if (reached == function || (function_is_skipped_stub(function) && reached->is_stub))
        return;
    emit_direct(builder, guard, site_ending(builder->finished), target);
}

void exits_fall_into(Builder *builder, Addr target)
{
    builder_finish_and_time(builder);
    follow_jump(builder, NULL, target);
}

static Bool is_constant(const IRExpr *expression, Addr *value)
{
    if (expression->tag == Iex_Const)
        *value = expression->Iex.Const.con->Ico.U64;
    return expression->tag == Iex_Const;
}

/* VEX may turn a branch around, so that the side exit is the way in which it is not taken. */
static void observe_branch(Builder *builder, const IRSB *in, Int index)
{
    IRSB *out = builder->out;
    const IRStmt *exit = in->stmts[index];
    const Bool inverted = exit->Ist.Exit.dst->Ico.U64 == following_address(builder);
    const Addr target = inverted ? ir_address_after(in, index) : exit->Ist.Exit.dst->Ico.U64;
    IRExpr *taken = ir_assign(out, Ity_I64, IRExpr_Unop(Iop_1Uto64, exit->Ist.Exit.guard));
    if (inverted)
        taken = ir_assign(out, Ity_I64, IRExpr_Binop(Iop_Xor64, taken, ir_word(1)));
    Site *site = site_ending(builder->finished);
    if (options.branch_sim)
        ir_call(out, NULL, (AnyHelper *)branches_predict_outcome, site, taken);
    if (options.collect_jumps && target != 0 && target != following_address(builder))
        ir_call(out, NULL, (AnyHelper *)branches_count_jump, site_jump(site, target, True), taken);
}

void exits_side(Builder *builder, const IRSB *in, Int index)
{
    const IRStmt *exit = in->stmts[index];
    builder_finish_and_time(builder);
    if (exit->Ist.Exit.jk != Ijk_Boring)
        return;
    if (options.branch_sim || options.collect_jumps)
        observe_branch(builder, in, index);
    follow_jump(builder, exit->Ist.Exit.guard, exit->Ist.Exit.dst->Ico.U64);
}

/* Whether an address is outside the function's bounds, or is its entry. */
static IRExpr *leaves_extent(const Builder *builder, IRExpr *target)
{
    const Range range = builder->extent.range;
    const Addr inside = range.start + extent_starts_at(&builder->extent, range.start);
    IRExpr *distance = ir_add(builder->out, target, (Word)-inside);
    return ir_assign(builder->out, Ity_I1,
                     IRExpr_Binop(Iop_CmpLE64U, ir_word(range.end - inside), distance));
}

static void end_in_jump(Builder *builder, IRExpr *next, ExitFacts facts)
{
    const CallHelpers *helpers = calls_helpers();
    IRSB *out = builder->out;
    Addr target;
    if (!builder->leaves_stub && is_constant(next, &target)) {
        if (options.collect_jumps && !facts.has_side_exit && target != following_address(builder))
            ir_call(out, NULL, (AnyHelper *)branches_count_jump,
                    site_jump(site_ending(builder->finished), target, False), ir_word(1));
        follow_jump(builder, NULL, target);
    } else if (builder->leaves_stub && facts.stores) { /* only the way to the binder pushes */
        ir_call(out, NULL, (AnyHelper *)helpers->enter_binder, builder->finished, next);
    } else if (builder->leaves_stub) {
        ir_call_with(out, NULL, (AnyHelper *)helpers->leave_stub,
                     mkIRExprVec_4(IRExpr_GSPTR(), ir_pointer(builder->finished), next,
                                   ir_word(builder->finished->slot)));
    } else {
        Site *site = site_ending(builder->finished);
        if (options.collect_jumps)
            ir_call(out, NULL, (AnyHelper *)branches_count_indirect_jump, site, next);
        ir_call(out, facts.replaces_sp ? NULL : leaves_extent(builder, next),
                (AnyHelper *)helpers->jump_indirect, site, next);
    }
}

static void end_in_call(Builder *builder, IRExpr *next, Bool calls_original)
{
    Site *site = site_ending(builder->finished);
    site->is_call = True;
    site->calls_original = calls_original;
    extent_expect_return(&builder->extent, site->end);
    builder->backend->lower(builder->out,
                            &(Step){.kind = STEP_CALL, .return_address = ir_word(site->end)});
    Addr target;
    if (is_constant(next, &target)) {
        emit_direct(builder, NULL, site, target);
        return;
    }
    ir_call(builder->out, NULL, (AnyHelper *)calls_helpers()->call_indirect, site, next);
    const Addr likely = peek(value_of(next).loaded_from); /* as with -fno-plt */
    if (likely != 0 && !calls_original) /* the core would redirect an ordinary exit */
        ir_exit(builder->out, ir_compare(builder->out, Iop_CmpEQ64, next, likely), likely);
}

static void end_in_return(Builder *builder, IRExpr *next)
{
    ir_call(builder->out, NULL, (AnyHelper *)returns_helper(), builder->finished, next);
    builder->backend->lower(builder->out, &(Step){.kind = STEP_RETURN, .return_address = next});
}

/* VEX can work out where a veneer goes. */
static Bool leaves_stub(const Builder *builder, const IRExpr *next)
{
    Function *function = builder->extent.function;
    Addr target;
    return function_is_skipped_stub(function) &&
           (!is_constant(next, &target) || !extent_at(target, function).function->is_stub);
}

void exits_final(Builder *builder, const IRSB *in, ExitFacts facts)
{
    const IRJumpKind kind = in->jumpkind;
    const Bool is_indirect = in->next->tag != Iex_Const;
    builder->is_at_end = True;
    builder->leaves_stub = kind == Ijk_Boring && leaves_stub(builder, in->next);
    builder_finish_and_time(builder);

    if (options.branch_sim && is_indirect && (kind == Ijk_Boring || kind == Ijk_Call))
        ir_call(builder->out, NULL, (AnyHelper *)branches_predict_target,
                site_ending(builder->finished), in->next);
    if (kind == Ijk_Boring)
        end_in_jump(builder, in->next, facts);
    else if (kind == Ijk_Call || kind == Ijk_NoRedir)
        end_in_call(builder, in->next, kind == Ijk_NoRedir);
    else if (kind == Ijk_Ret)
        end_in_return(builder, in->next);
    else if (kind == Ijk_ClientReq || (kind == Ijk_Sys_syscall && options.systime != SYSTIME_NO))
        ir_put(builder->out, GUEST_OFFSET(trap), ir_pointer(site_ending(builder->finished)));
}
