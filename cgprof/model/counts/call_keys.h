/* What the context tree tells calls apart by: the callee and the calling line. The calls of one
 * line share a key, and so do all calls of a function from code without lines. */
#ifndef CGPROF_MODEL_COUNTS_CALL_KEYS_H
#define CGPROF_MODEL_COUNTS_CALL_KEYS_H

#include "model/code/functions.h"

/* For a call without a line it is the callee's id, and 0 stands for no function. */
typedef UInt CallKey;

enum {
    CALL_KEY_BITS = 26
};

typedef struct {
    const Function *caller; /* NULL without a line */
    UInt callee;
    SourceId source;
} CallSite;

CallKey call_key(const Function *caller, SourceId source, UInt callee);
CallSite call_site_of(CallKey key);

#endif
