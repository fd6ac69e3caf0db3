/* The short form of the table in docs/numbers.md. */
#include "render/glossary.h"

#include "base/memory.h"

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
};

const char *glossary_meaning(const char *event)
{
    for (size_t i = 0; i < COUNT_OF(glossary); i++)
        if (strcmp(glossary[i].name, event) == 0)
            return glossary[i].meaning;
    return "";
}
