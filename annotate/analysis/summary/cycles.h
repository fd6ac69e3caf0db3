/* The cycles of a call graph. Adding up calls counts work twice within a cycle, but a cycle as a
 * whole has an exact cost, which is the ceiling for each of its members. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_CYCLES_H
#define ANNOTATE_ANALYSIS_SUMMARY_CYCLES_H

#include "analysis/summary/summary.h"

/* A function that is in no cycle is a component by itself. */
typedef struct {
    uint32_t *component; /* by function */
    bool *in_cycle;      /* by function: with others, not just with itself */
    Cost *ceilings;      /* by component, then event: its self costs and its calls to the rest */
    size_t events;
} Cycles;

/* `edges` is Edge -> CALL_COUNT, CALL_COSTS. False on overflow; call cycles_free in either case. */
bool cycles_find(Cycles *cycles, const FunctionSummary *functions, uint32_t count,
                 const Table *edges);
void cycles_free(Cycles *cycles);

static inline Cost *cycles_ceiling(const Cycles *cycles, uint32_t function)
{
    return cycles->ceilings + cycles->component[function] * cycles->events;
}

#endif
