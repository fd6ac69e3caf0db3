#include "instrument/observing.h"

#include "instrument/ir.h"
#include "runtime/data/observer.h"
#include "runtime/data/uses.h"

static UInt probes_before(const Block *block, UInt access)
{
    UInt count = 0;
    for (UInt i = 0; i < access; i++)
        count += block->accesses[i].kind != EVENT_IR;
    return count;
}

void observing_add_calls(IRSB *out, const Step *step, UInt start, UInt end)
{
    const Probe *probes = probes_of(step->block, &no_use);
    const UInt last = probes_before(step->block, end);
    for (UInt first = probes_before(step->block, start); first < last; first += OBSERVED_AT_ONCE) {
        const UInt count = VG_MIN(last - first, OBSERVED_AT_ONCE);
        IRExpr *arguments[2 + OBSERVED_AT_ONCE + 1] = {IRExpr_GSPTR(), ir_pointer(&probes[first])};
        for (UInt i = 0; i < count; i++)
            arguments[2 + i] = step->addresses[probes[first + i].access];
        ir_call_with(out, step->guard, observers[count], shallowCopyIRExprVec(arguments));
    }
}
