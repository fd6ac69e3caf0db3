/* Source positions. They are looked up while the code is loaded, and kept to the end of the run. */
#ifndef CGPROF_MODEL_CODE_SOURCES_H
#define CGPROF_MODEL_CODE_SOURCES_H

#include "model/code/objects.h"

/* 0 is the unknown position. */
typedef UInt SourceId;

typedef struct {
    const Name *file;
    const Name *inlined; /* the inlined function that the line is in, or NULL */
    SourceId call;       /* where that function was inlined */
    UInt line;
} Source;

void sources_init(void);

SourceId source_at(const Mapping *mapping, Addr address);
const Source *source_get(SourceId id);
/* The position in the enclosing real function. */
const Source *source_outermost(SourceId id);

#endif
