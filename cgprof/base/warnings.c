#include "base/warnings.h"

#include "base/memory.h"

static XArray *warnings;

void warning_print(const HChar *text)
{
    VG_(umsg)("cgprof: WARNING: %s\n", text);
}

void warning_add(const HChar *text)
{
    if (warnings == NULL)
        warnings = array_new(sizeof text);
    for (Word i = 0; warning_at(i) != NULL; i++) {
        if (VG_STREQ(warning_at(i), text))
            return;
    }
    VG_(addToXA)(warnings, &text);
    warning_print(text);
}

const HChar *warning_at(Word index)
{
    const Bool exists = warnings != NULL && index < VG_(sizeXA)(warnings);
    return exists ? ARRAY_AT(const HChar *, warnings, index) : NULL;
}
