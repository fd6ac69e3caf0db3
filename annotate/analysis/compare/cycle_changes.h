/* What a change in Cycles is made of, in words, for cgprof diff and the gate alike. */
#ifndef ANNOTATE_ANALYSIS_COMPARE_CYCLE_CHANGES_H
#define ANNOTATE_ANALYSIS_COMPARE_CYCLE_CHANGES_H

#include "model/cycle_model.h"
#include "model/unit.h"

typedef struct {
    char text[256]; /* empty if there is nothing to say */
} CycleRemark;

/* Such as "dependent loads +5,400, useful work -900": the few causes that moved most, or without
 * details the kinds of stall. Costs are NULL on a side that lacks the code. */
CycleRemark cycle_change_parts(const CycleColumns *columns, Unit unit, const Cost *old,
                               const Cost *new);

/* Appends the verdict of the new costs, if they have one. */
void cycle_remark_add_verdict(CycleRemark *remark, const CycleColumns *columns, const Cost *new);

/* A sentence, if each moved by NOTABLE_PERCENT and they went opposite ways. */
CycleRemark cycle_change_against_ir(Cost old_ir, Cost new_ir, Cost old_cycles, Cost new_cycles);

#endif
