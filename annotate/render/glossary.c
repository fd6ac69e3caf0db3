/* The short form of the table in docs/numbers.md. */
#include "render/glossary.h"

#include "base/memory.h"
#include "model/cycle_model.h"

#include <string.h>

static const struct {
    const char *name, *meaning;
} glossary[] = {
    {"Ir", "instructions executed"},
    {"Dr", "data reads"},
    {"Dw", "data writes"},
    {"I1mr", "first-level instruction misses"},
    {"D1mr", "first-level read misses"},
    {"D1mw", "first-level write misses"},
    {"ILmr", "last-level instruction misses"},
    {"DLmr", "last-level read misses"},
    {"DLmw", "last-level write misses"},
    {"Bc", "conditional branches"},
    {"Bcm", "conditional branches mispredicted"},
    {"Bi", "indirect branches"},
    {"Bim", "indirect branches mispredicted"},
    {"sysCount", "system calls"},
    {"sysTime", "time in system calls"},
    {"sysCpuTime", "CPU time in system calls"},
    {"Allocs", "heap blocks allocated"},
    {"AllocBytes", "heap bytes allocated"},
    {"Frees", "heap blocks freed"},
    {"FreeBytes", "heap bytes freed"},
    {"Cycles", "estimated by the model of a core"},
    {"StallFront", "cycles waiting for instructions"},
    {"StallBranch", "cycles lost to mispredictions"},
    {"StallMem", "cycles waiting for memory"},
    {"StallCore", "cycles waiting for results or execution units"},
    {"Branches", "conditional and indirect branches"},
    {"Mispredicts", "branches and returns that the cycle model mispredicted"},
    {"FrontMiss", "of StallFront: code or a branch's target is not cached"},
    {"BranchTarget", "of StallBranch: indirect calls and jumps, and returns"},
    {"MemChain", "of StallMem: misses that waited for their address"},
    {"MemStream", "of StallMem: prefetched lines, bound by bandwidth"},
    {"MemTlb", "of StallMem: translating addresses"},
    {"MemForward", "of StallMem: loads that wait for a recent store"},
    {"MemFault", "of StallMem: the first touch of a page"},
    {"CoreDivide", "of StallCore: divisions and square roots"},
    {"CoreFloat", "of StallCore: chains of floating-point operations"},
    {"CoreUnits", "of StallCore: busy execution units"},
    {"CoreAtomic", "of StallCore: atomic operations, fences and pauses"},
    {"CoreMicrocode", "of StallCore: rep and other long instructions"},
    {"CoreSyscall", "of StallCore: system calls"},
};

const char *glossary_formula_meaning(const Profile *profile, const BuiltInFormula *formula)
{
    return formula->estimate && cycle_columns_find(profile).has_stalls
               ? "a rule of thumb that does not use the cycle model"
               : formula->meaning;
}

const char *glossary_meaning(const Profile *profile, const char *event)
{
    /* Another tool's Cycles can be measured ones. */
    if (strcmp(event, cycle_event_name(CYCLE_CYCLES)) == 0 || cycle_is_detail(event))
        if (!cycle_columns_find(profile).has_stalls)
            return "";
    for (size_t i = 0; i < COUNT_OF(glossary); i++)
        if (strcmp(glossary[i].name, event) == 0)
            return glossary[i].meaning;
    return "";
}
