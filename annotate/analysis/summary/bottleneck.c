/* Splits cycles by cause, and words the largest. */
#include "analysis/summary/bottleneck.h"

#include <stdio.h>

const Category cycle_categories[CATEGORY_COUNT] = {
    {CYCLE_CYCLES, "useful work"},    {CYCLE_STALL_FRONT, "front end"},
    {CYCLE_STALL_BRANCH, "branches"}, {CYCLE_STALL_MEM, "memory"},
    {CYCLE_STALL_CORE, "core"},
};

const Cause cycle_causes[CAUSE_COUNT] = {
    {CYCLE_CYCLES, "work", "useful work", "runs at full speed: fewer instructions would help",
     NULL},
    {CYCLE_STALL_FRONT, "taken-branches", "taken branches",
     "waits for instructions: many taken branches", NULL},
    {CYCLE_FRONT_MISS, "code-misses", "code misses", "waits for instructions: code is not cached",
     NULL},
    {CYCLE_STALL_BRANCH, "mispredicts", "mispredictions", "waits after mispredicted branches",
     " of the time"},
    {CYCLE_BRANCH_TARGET, "indirect-mispredicts", "indirect mispredictions",
     "waits after mispredicted indirect calls, jumps or returns",
     " of the time: indirect calls or jumps"},
    {CYCLE_STALL_MEM, "cache-misses", "cache misses", "waits for memory: cache misses", NULL},
    {CYCLE_MEM_CHAIN, "dependent-loads", "dependent loads", "waits for memory: dependent loads",
     NULL},
    {CYCLE_MEM_STREAM, "bandwidth", "memory bandwidth", "waits for memory: bandwidth", NULL},
    {CYCLE_MEM_TLB, "tlb", "TLB misses", "waits for memory: TLB misses", NULL},
    {CYCLE_MEM_FORWARD, "store-forwarding", "store forwarding",
     "waits for memory: loads of what was just stored", NULL},
    {CYCLE_MEM_FAULT, "page-faults", "page faults", "page faults: the first touch of new memory",
     NULL},
    {CYCLE_STALL_CORE, "dependency-chain", "dependent instructions",
     "bound by a chain of dependent instructions", NULL},
    {CYCLE_CORE_DIVIDE, "division", "divisions", "bound by a chain of divisions", NULL},
    {CYCLE_CORE_FLOAT, "float-chain", "floating-point chains",
     "bound by a chain of floating-point operations", NULL},
    {CYCLE_CORE_UNITS, "execution-units", "busy execution units", "execution units are busy", NULL},
    {CYCLE_CORE_ATOMIC, "atomics", "atomic operations", "bound by atomic operations or fences",
     NULL},
    {CYCLE_CORE_MICROCODE, "microcode", "microcode",
     "bound by rep or other microcoded instructions", NULL},
    {CYCLE_CORE_SYSCALL, "system-calls", "system calls", "waits for system calls", NULL},
};

/* A difference of profiles can be negative. */
static Cost cycles_of(const CycleColumns *columns, CycleEvent event, const Cost *costs)
{
    const size_t column = columns->events[event];
    return column != NO_EVENT && costs[column] > 0 ? costs[column] : 0;
}

/* Each event of an estimate is rounded by itself, so the parts can exceed their whole. */
static Cost without_parts(const CycleColumns *columns, CycleEvent whole, const Cost *costs)
{
    Cost rest = cycles_of(columns, whole, costs);
    for (CycleEvent part = whole + 1; part < CYCLE_EVENT_COUNT && rest > 0; part++)
        if (cycle_event_whole(part) == whole)
            rest -= cycles_of(columns, part, costs);
    return rest > 0 ? rest : 0;
}

Cost category_cycles(const CycleColumns *columns, const Category *category, const Cost *costs)
{
    return category->event == CYCLE_CYCLES ? without_parts(columns, CYCLE_CYCLES, costs)
                                           : cycles_of(columns, category->event, costs);
}

Cost cause_cycles(const CycleColumns *columns, const Cause *cause, const Cost *costs)
{
    return without_parts(columns, cause->event, costs);
}

CycleEvent cause_category(const Cause *cause)
{
    const CycleEvent whole = cycle_event_whole(cause->event);
    return whole == CYCLE_CYCLES ? cause->event : whole;
}

CauseList category_causes(const CycleColumns *columns, const Category *category, const Cost *costs)
{
    CauseList list = {0};
    if (!columns->has_details || category->event == CYCLE_CYCLES)
        return list;
    const WideCost least = (WideCost)NOTABLE_PERCENT * cycles_of(columns, CYCLE_CYCLES, costs);
    for (const Cause *at = cycle_causes; at < cycle_causes + CAUSE_COUNT; at++) {
        const Cost cycles = cause_cycles(columns, at, costs);
        if (cause_category(at) != category->event || (WideCost)100 * cycles < least)
            continue;
        size_t place = list.count++;
        for (; place > 0 && cause_cycles(columns, list.items[place - 1], costs) < cycles; place--)
            list.items[place] = list.items[place - 1];
        list.items[place] = at;
    }
    return list;
}

/* Of equals, the first wins, here and below. */
static const Category *leading_category(const CycleColumns *columns, const Cost *costs)
{
    const Category *const work = cycle_categories, *stall = work + 1;
    for (const Category *at = stall; at < cycle_categories + CATEGORY_COUNT; at++)
        if (category_cycles(columns, at, costs) > category_cycles(columns, stall, costs))
            stall = at;
    return category_cycles(columns, work, costs) >=
                   (WideCost)WORK_FACTOR * category_cycles(columns, stall, costs)
               ? work
               : stall;
}

/* `within` and `except` can be NULL. */
static const Cause *largest_cause(const CycleColumns *columns, const Cost *costs,
                                  const Category *within, const Cause *except)
{
    const Cause *largest = NULL;
    Cost most = -1;
    for (const Cause *at = cycle_causes; at < cycle_causes + CAUSE_COUNT; at++) {
        if (at == except || (within != NULL && cause_category(at) != within->event))
            continue;
        const Cost cycles = cause_cycles(columns, at, costs);
        if (cycles > most) {
            most = cycles;
            largest = at;
        }
    }
    return largest;
}

static int whole_percent(Cost part, Cost whole)
{
    return part >= whole ? 100 : (int)(((WideCost)200 * part + whole) / ((WideCost)2 * whole));
}

/* 0 if it would mislead: returns can be mispredicted too, and are not among the branches. */
static int misprediction_percent(const CycleColumns *columns, const Cost *costs)
{
    const Cost branches = cycles_of(columns, CYCLE_BRANCHES, costs);
    const Cost missed = cycles_of(columns, CYCLE_MISPREDICTS, costs);
    return branches == 0 || missed > branches ? 0 : whole_percent(missed, branches);
}

Bottleneck bottleneck_judge(const CycleColumns *columns, const Cost *costs)
{
    Bottleneck verdict = {0};
    const Cost cycles = columns->has_details ? cycles_of(columns, CYCLE_CYCLES, costs) : 0;
    if (cycles == 0)
        return verdict;
    const Cause *first = largest_cause(columns, costs, leading_category(columns, costs), NULL);
    const Cause *next = largest_cause(columns, costs, NULL, first);
    const Cost first_cycles = cause_cycles(columns, first, costs);
    const Cost next_cycles = cause_cycles(columns, next, costs);
    const int rate = first->after_rate != NULL ? misprediction_percent(columns, costs) : 0;
    verdict.cause = first;
    verdict.dominates = (WideCost)100 * first_cycles >= (WideCost)DOMINANT_PERCENT * cycles &&
                        first_cycles >= (WideCost)DOMINANT_FACTOR * next_cycles;
    if (!verdict.dominates)
        snprintf(verdict.text, sizeof verdict.text, "a mix: %s %d%%, %s %d%%", first->noun,
                 whole_percent(first_cycles, cycles), next->noun,
                 whole_percent(next_cycles, cycles));
    else if (rate > 0)
        snprintf(verdict.text, sizeof verdict.text, "mispredicted %d%%%s", rate, first->after_rate);
    else
        snprintf(verdict.text, sizeof verdict.text, "%s", first->text);
    return verdict;
}
