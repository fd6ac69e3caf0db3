#include "backend/portable/portable.h"

#include "backend/portable/helpers.h"
#include "options/options.h"
#include "runtime/state/execution.h"

static void set_mark(IRSB *out, UInt mark)
{
    ir_put(out, ARCH_SPARE_OFFSET, IRExpr_Const(IRConst_U32(mark)));
}

static void add_to_state(IRSB *out, Int offset, Word amount)
{
    ir_put(out, offset, ir_add(out, ir_get(out, offset), amount));
}

/* Without caches only one clock runs, and a call would cost more than the work. The store comes
 * first, because no load moves past a store. */
static void count_inline(IRSB *out, const Step *step)
{
    const Block *block = step->block;
    IRExpr *counter =
        ir_add(out, ir_get(out, GUEST_OFFSET(shared.counts)), (Word)(block->slot * sizeof(ULong)));
    IRExpr *count = ir_assign(out, Ity_I64, IRExpr_Load(Iend_LE, Ity_I64, counter));
    addStmtToIRSB(out, IRStmt_Store(Iend_LE, counter, ir_add(out, count, 1)));
    if (step->is_marked)
        set_mark(out, 0);
    if (block->cost[EVENT_IR] == 0)
        return;
    add_to_state(out, GUEST_OFFSET(shared.clock[EVENT_IR]), block->cost[EVENT_IR]);
    if (options.dump_every_bb > 0)
        add_to_state(out, GUEST_OFFSET(shared.blocks), 1);
}

/* Passes `count` addresses, from that of access `first`. */
static void call_helper(IRSB *out, const Step *step, UInt first, UInt count)
{
    IRExpr *arguments[2 + ADDRESSES_WITH_COUNT + 1] = {IRExpr_GSPTR(), ir_pointer(step->block)};
    IRExpr **next = arguments + 2;
    if (first > 0)
        *next++ = ir_word(first);
    for (UInt i = 0; i < count; i++)
        *next++ = step->addresses[first + i];
    ir_call_with(out, NULL, (first == 0 ? block_helpers()->count : block_helpers()->go_on)[count],
                 shallowCopyIRExprVec(arguments));
}

static void count_with_caches(IRSB *out, const Step *step)
{
    const UInt count = step->block->access_count;
    call_helper(out, step, 0, VG_MIN(count, ADDRESSES_WITH_COUNT));
    for (UInt first = ADDRESSES_WITH_COUNT; first < count; first += ADDRESSES_ALONE)
        call_helper(out, step, first, VG_MIN(count - first, ADDRESSES_ALONE));
}

static void lower(IRSB *out, const Step *step)
{
    switch (step->kind) {
    case STEP_MARK:
        set_mark(out, execution_mark(step->block));
        break;
    case STEP_COUNT:
        (options.cache_sim ? count_with_caches : count_inline)(out, step);
        break;
    case STEP_COUNT_IF:
        ir_call(out, step->guard, (AnyHelper *)count_guarded, step->block, step->addresses[0]);
        set_mark(out, 0);
        break;
    case STEP_CALL:
    case STEP_RETURN:
        break;
    }
}

const Backend portable_backend = {.lower = lower};
