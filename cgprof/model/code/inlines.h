/* Which inlined calls an instruction lies in. The core's own reader gives no qualified names and
 * fails on several kinds of DWARF, so a helper program reads them, for the code that runs. */
#ifndef CGPROF_MODEL_CODE_INLINES_H
#define CGPROF_MODEL_CODE_INLINES_H

#include "model/code/objects.h"

/* Lives to the end of the run. */
typedef struct InlinedCall {
    struct InlinedCall *outer; /* the one that it lies in, or NULL */
    const Name *function;
    const Name *file; /* of the call */
    UInt line;
    UInt source; /* for sources.c: the call's SourceId, or 0 until it has one */
} InlinedCall;

/* What holds from one instruction up to the next such stretch. */
typedef struct {
    InlinedCall *call; /* the innermost, or NULL */
    const Name *file;  /* NULL if it is not known */
    UInt line;
    UInt start; /* within its page */
} Stretch;

void inlines_init(void);
/* Libraries in system folders have none, unless --read-inline-info=yes was given. */
Bool inlines_are_wanted(const Object *object);
/* Whether this file's stretches can be its only source lines, so that the core need not read any.
 */
Bool inlines_take_over_lines(const HChar *path);
/* `offset` is an address in the object's file. */
const Stretch *inlines_at(const Object *object, Addr offset);

#endif
