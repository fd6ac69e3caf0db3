/* Puts a measurement's costs in the order of CycleEvent, and has the diff's rules word them. */
#include "analysis/gate/cycle_notes.h"

#include "analysis/summary/bottleneck.h"

typedef struct {
    Cost costs[CYCLE_EVENT_COUNT];
} CycleCosts;

bool quantity_is_cycles(const char *quantity)
{
    return strcmp(quantity, cycle_event_name(CYCLE_CYCLES)) == 0;
}

static CycleColumns plain_columns(bool has_details)
{
    CycleColumns columns = {.has_stalls = true, .has_details = has_details};
    for (CycleEvent event = 0; event < CYCLE_EVENT_COUNT; event++)
        columns.events[event] = event;
    return columns;
}

static CycleCosts by_cycle_event(const Measurement *measurement, const Cost *costs)
{
    CycleCosts ordered = {{0}};
    for (CycleEvent event = 0; costs != NULL && event < CYCLE_EVENT_COUNT; event++) {
        const int column = measurement_find_quantity(measurement, cycle_event_name(event));
        ordered.costs[event] = column >= 0 ? costs[column] : 0;
    }
    return ordered;
}

void gate_explain_cycles(Change *change, const Measurement *old, const Cost *before,
                         const Measurement *new, const Cost *after, const Cost *details)
{
    const CycleColumns stalls = plain_columns(false), all = plain_columns(true);
    const CycleCosts sides[] = {by_cycle_event(old, before), by_cycle_event(new, after)};
    change->why = cycle_change_parts(&stalls, new->unit, sides[0].costs, sides[1].costs);
    if (details != NULL)
        cycle_remark_add_verdict(&change->why, &all, details);
}

static CycleRemark against_ir(const Measurement *old, const Measurement *new)
{
    return cycle_change_against_ir(old->totals[0], new->totals[0],
                                   by_cycle_event(old, old->totals).costs[CYCLE_CYCLES],
                                   by_cycle_event(new, new->totals).costs[CYCLE_CYCLES]);
}

bool gate_cycles_oppose_ir(const Measurement *old, const Measurement *new)
{
    return *against_ir(old, new).text != '\0';
}

void gate_note_cycles(Outcome *outcome, const Measurement *baseline)
{
    const Measurement *run = &outcome->runs[0];
    const CycleRemark against = against_ir(baseline, run);
    bool needs_parts = *against.text != '\0';
    if (needs_parts)
        ARRAY_PUSH(outcome->notes, memory_printf("%s", against.text));
    for (size_t i = 0; i < outcome->findings.count; i++) {
        const Finding *finding = &outcome->findings.items[i];
        needs_parts |= quantity_is_cycles(finding->limit->quantity) && finding->functions.count > 0;
    }
    Change whole = {0};
    if (needs_parts)
        gate_explain_cycles(&whole, baseline, baseline->totals, run, run->totals, NULL);
    if (*whole.why.text != '\0')
        ARRAY_PUSH(outcome->notes, memory_printf("What moved Cycles most: %s", whole.why.text));
}
