#include "model/counts/events.h"

#include "options/options.h"

EventSet events;

static const HChar *const names[EVENT_CYCLES] = {
    "Ir",   "Dr",   "Dw",     "I1mr",       "D1mr",    "D1mw",      "ILmr",
    "DLmr", "DLmw", "Allocs", "AllocBytes", "Frees",   "FreeBytes", "Bc",
    "Bcm",  "Bi",   "Bim",    "sysCount",   "sysTime", "sysCpuTime"};

static void add_columns(Bool wanted, Event first, Event last)
{
    for (Event event = first; wanted && event <= last; event++) {
        events.columns[events.column_count++] = event;
        if (event < (Event)CLOCK_COUNT)
            continue;
        if (events.end == CLOCK_COUNT)
            events.first_dynamic = event;
        events.end = event + 1;
    }
}

void events_init(void)
{
    events.first_dynamic = events.end = CLOCK_COUNT;
    add_columns(True, EVENT_IR, EVENT_IR);
    add_columns(options.cache_sim, EVENT_DR, EVENT_DLMW);
    add_columns(options.heap, EVENT_ALLOCS, EVENT_FREE_BYTES);
    add_columns(options.branch_sim, EVENT_BC, EVENT_BIM);
    add_columns(options.systime != SYSTIME_NO, EVENT_SYS_COUNT, EVENT_SYS_TIME);
    add_columns(options.systime == SYSTIME_NSEC, EVENT_SYS_CPU_TIME, EVENT_SYS_CPU_TIME);
    add_columns(options.cycle_sim, EVENT_CYCLES, EVENT_LIMIT - 1);
    events.dynamic_count = VG_ROUNDUP(events.end - events.first_dynamic, 2);
}

const HChar *event_name(Event event)
{
    return event < EVENT_CYCLES ? names[event] : cycle_event_name(event - EVENT_CYCLES);
}

void events_to_columns(const ULong *costs, ULong *columns)
{
    for (UInt i = 0; i < events.column_count; i++)
        columns[i] = costs[events.columns[i]];
    if (!options.cycle_sim)
        return;
    ULong *cycles = &columns[events.column_count - CYCLE_EVENT_COUNT];
    for (CycleEvent part = CYCLE_EVENT_COUNT - 1; part > CYCLE_CYCLES; part--) {
        if (cycle_event_whole(part) != part)
            cycles[cycle_event_whole(part)] += cycles[part];
    }
}
