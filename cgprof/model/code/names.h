/* Interned names of objects, files and functions: equal text gives the same pointer. */
#ifndef CGPROF_MODEL_CODE_NAMES_H
#define CGPROF_MODEL_CODE_NAMES_H

#include "base/valgrind.h"

typedef struct {
    VgHashNode node;
    UInt id; /* dense, from 1 */
    const HChar *text;
} Name;

const Name *name_intern(const HChar *text);
const Name *name_unknown(void);
/* One more than the highest id. */
UInt names_end(void);

static inline Int name_compare(const Name *a, const Name *b)
{
    return a == b ? 0 : VG_(strcmp)(a->text, b->text);
}

#endif
