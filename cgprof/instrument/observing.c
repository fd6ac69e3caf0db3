#include "instrument/observing.h"

#include "instrument/ir.h"
#include "runtime/data/observer.h"
#include "runtime/data/uses.h"

void observing_add_calls(IRSB *out, const Step *step)
{
    const Probe *probes = probes_of(step->block, &no_use);
    const UInt total = step->block->cost[EVENT_DR] + step->block->cost[EVENT_DW];
    for (UInt first = 0; first < total; first += OBSERVED_AT_ONCE) {
        const UInt count = VG_MIN(total - first, OBSERVED_AT_ONCE);
        IRExpr *arguments[1 + OBSERVED_AT_ONCE + 1] = {ir_pointer(&probes[first])};
        for (UInt i = 0; i < count; i++)
            arguments[1 + i] = step->addresses[probes[first + i].access];
        IRDirty *call = unsafeIRDirty_0_N(0, "cgprof", VG_(fnptr_to_fnentry)(observers[count]),
                                          shallowCopyIRExprVec(arguments));
        if (step->guard != NULL)
            call->guard = step->guard;
        addStmtToIRSB(out, IRStmt_Dirty(call));
    }
}
