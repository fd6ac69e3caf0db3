/* What can be worked out about a trace once, before it first runs. */
#ifndef CGPROF_SIM_CYCLES_PREPARE_H
#define CGPROF_SIM_CYCLES_PREPARE_H

#include "cgprof_cycles.h"
#include "sim/cycles/cores.h"

typedef enum {
    UNIT_NONE,
    UNIT_ALU,
    UNIT_BRANCH,
    UNIT_MULTIPLIER,
    UNIT_VECTOR,
    UNIT_FLOAT_ADDER,
    UNIT_FLOAT_MULTIPLIER,
    UNIT_LOAD,
    UNIT_STORE,
    UNIT_DIVIDER,
    UNIT_FLOAT_DIVIDER,
    UNIT_MICROCODE,
    UNIT_COUNT
} Unit;

static inline CycleEvent unit_cause(Unit unit)
{
    return unit < UNIT_DIVIDER      ? CYCLE_CORE_UNITS
           : unit == UNIT_MICROCODE ? CYCLE_CORE_MICROCODE
                                    : CYCLE_CORE_DIVIDE;
}

/* Fills in the causes and the busiest unit, and drops the copies that it can. */
void trace_prepare(Trace *trace, const Core *core);

#endif
