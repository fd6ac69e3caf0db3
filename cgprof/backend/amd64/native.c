#include "backend/amd64/native.h"

#include "backend/amd64/dead_writes.h"
#include "backend/amd64/fast_caches.h"
#include "backend/amd64/flags.h"
#include "backend/amd64/hit_tests.h"
#include "backend/amd64/host/clock_registers.h"
#include "backend/amd64/host/jump_targets.h"
#include "backend/amd64/host/landings.h"
#include "backend/amd64/placeholders.h"
#include "backend/amd64/translation.h"
#include "base/wraps.h"
#include "instrument/ir.h"
#include "instrument/observing.h"
#include "options/options.h"
#include "runtime/memory/caches.h"

static Bool has_registers;

static void init(void)
{
    caches_also_reset(fast_caches_reset);
    jump_targets_init();
    has_registers = clock_registers_reserve();
}

static const HChar *obstacle(void)
{
    extern const HChar end[]; /* of the tool, from the linker */
    if (!wraps_is_reached(WRAP_TRANSLATE))
        return WRAPS_MISSED("LibVEX_Translate");
    if (!wraps_is_reached(WRAP_SIGNAL_ACTION))
        return WRAPS_MISSED("sigaction");
    if (!fits_32_bits((Long)end))
        return "the tool is loaded above 2 GiB";
    if (!has_registers)
        return "VEX does not list the host's registers as expected";
    return translation_has_failed() ? "VEX does not translate placeholders as expected" : NULL;
}

static void start_superblock(IRSB *in, const IRSB *out)
{
    dead_writes_drop(in);
    translation_start(in, out);
    hit_tests_start_superblock();
}

static void lower(IRSB *out, const Step *step)
{
    Patch patch = {.block = step->block, .is_marked = step->is_marked};
    switch (step->kind) {
    case STEP_MARK:
        patch.kind = PATCH_MARK;
        addStmtToIRSB(out, placeholder_for(&patch));
        break;
    case STEP_COUNT:
        patch.kind = PATCH_COUNT;
        addStmtToIRSB(out, placeholder_for(&patch));
        hit_tests_emit(out, step);
        break;
    case STEP_COUNT_IF:
        ir_put(out, ARCH_SPARE_OFFSET, IRExpr_Const(IRConst_U32(0)));
        ir_call_with(out, step->guard, (AnyHelper *)fast_caches_count_guarded,
                     mkIRExprVec_4(IRExpr_GSPTR(), ir_pointer(step->block), step->addresses[0],
                                   ir_word(hit_tests_take_tick())));
        patch.kind = PATCH_CLOCKS;
        addStmtToIRSB(out, placeholder_for(&patch));
        if (options.data)
            observing_add_calls(out, step, 0, 1);
        break;
    case STEP_CALL:
        if (translation_may_chain())
            placeholder_add_call(out, step->return_address->Iex.Const.con->Ico.U64);
        break;
    case STEP_RETURN:
        patch.kind = PATCH_RETURN;
        if (translation_may_chain() && step->return_address->tag == Iex_RdTmp)
            addStmtToIRSB(out, placeholder_with_value(&patch, step->return_address->Iex.RdTmp.tmp));
        break;
    }
}

static void on_discard(Addr address, VexGuestExtents extents)
{
    (void)extents;
    landings_on_discard();
    jump_targets_forget(address);
}

const NativeBackend amd64_backend = {
    {start_superblock, hit_tests_plan, lower, fast_caches_after_data_miss},
    init,
    obstacle,
    on_discard,
    landings_forget_discarded,
    flags_before_syscall};
