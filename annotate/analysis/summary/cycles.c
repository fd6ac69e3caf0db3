/* Adds up the components of a call graph. */
#include "analysis/summary/cycles.h"

#include "analysis/summary/call_graph.h"

#include <stdlib.h>

bool cycles_find(Cycles *cycles, const FunctionSummary *functions, uint32_t count,
                 const Table *edges)
{
    const size_t events = edges->width - CALL_COSTS;
    *cycles = (Cycles){.component = call_graph_components(count, edges),
                       .in_cycle = memory_zeroed(count, sizeof(bool)),
                       .ceilings = memory_zeroed(count, events * sizeof(Cost)),
                       .events = events};
    bool ok = true;
    for (uint32_t i = 0; i < count; i++)
        ok &= costs_add(cycles_ceiling(cycles, i), functions[i].self, events);
    for (uint32_t row = 0; row < edges->count; row++) {
        const Edge *edge = table_key(edges, row);
        const uint32_t caller = edge->caller.index, callee = edge->callee.index;
        if (cycles->component[caller] != cycles->component[callee])
            ok &= costs_add(cycles_ceiling(cycles, caller), table_values(edges, row) + CALL_COSTS,
                            events);
        else if (caller != callee)
            cycles->in_cycle[caller] = true;
    }
    return ok;
}

void cycles_free(Cycles *cycles)
{
    free(cycles->component);
    free(cycles->in_cycle);
    free(cycles->ceilings);
}
