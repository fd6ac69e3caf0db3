#include "output/summary.h"

#include "model/counts/events.h"
#include "options/options.h"

void summary_print(const ULong *totals)
{
    VG_(umsg)("Instructions:  %'15llu\n", totals[EVENT_IR]);
    if (options.cycle_sim) {
        ULong columns[EVENT_LIMIT];
        events_to_columns(totals, columns);
        VG_(umsg)
        ("Cycles:        %'15llu  (by the model of the %s core)\n",
         columns[events.column_count - CYCLE_EVENT_COUNT], options.core->name);
    }
    if (options.cache_sim) {
        VG_(umsg)
        ("Data accesses: %'15llu  (%'llu reads, %'llu writes)\n",
         totals[EVENT_DR] + totals[EVENT_DW], totals[EVENT_DR], totals[EVENT_DW]);
        for (Event miss = EVENT_I1MR; miss <= EVENT_ILMR; miss += EVENT_MISS_STEP) {
            const ULong fetches = totals[miss],
                        data = totals[miss + EVENT_DR] + totals[miss + EVENT_DW];
            VG_(umsg)
            ("%s misses:     %'15llu  (%'llu on instructions, %'llu on data)\n",
             miss == EVENT_I1MR ? "L1" : "LL", fetches + data, fetches, data);
        }
    }
    if (options.branch_sim)
        VG_(umsg)
    ("Branches:      %'15llu  (%'llu mispredicted)\n", totals[EVENT_BC] + totals[EVENT_BI],
     totals[EVENT_BCM] + totals[EVENT_BIM]);
    if (options.heap) {
        VG_(umsg)
        ("Allocations:   %'15llu  (%'llu bytes)\n", totals[EVENT_ALLOCS],
         totals[EVENT_ALLOC_BYTES]);
        VG_(umsg)
        ("Frees:         %'15llu  (%'llu bytes)\n", totals[EVENT_FREES], totals[EVENT_FREE_BYTES]);
    }
}
