/* A limit of cgprof check: QUANTITY[:FUNCTION]=BOUND. */
#ifndef ANNOTATE_MODEL_LIMIT_H
#define ANNOTATE_MODEL_LIMIT_H

#include "base/error.h"
#include "base/interner.h"
#include "model/cost.h"

#define DEFAULT_LIMIT "Ir=1%"
#define PEAK_QUANTITY "PeakBytes"

typedef enum {
    BOUND_PERCENT, /* 1.5%: over the baseline, by a share of it */
    BOUND_GROWTH,  /* +100: over the baseline, by a count */
    BOUND_CEILING  /* 100: whatever the baseline */
} BoundKind;

typedef struct {
    const char *quantity;
    const char *function; /* NULL for the total */
    const char *bound;    /* as written */
    BoundKind kind;
    Cost amount; /* a percentage is in millionths */
} Limit;

/* The limit's strings live in the interner. */
bool limit_parse(const char *text, Interner *strings, Limit *limit, Error *error);

/* The highest count that passes. Exact: no floating point is involved. */
Cost limit_allowance(const Limit *limit, Cost baseline);

#endif
