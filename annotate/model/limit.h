/* A limit of cgprof check: QUANTITY[:FUNCTION]=BOUND. Both names can be globs. */
#ifndef ANNOTATE_MODEL_LIMIT_H
#define ANNOTATE_MODEL_LIMIT_H

#include "base/error.h"
#include "base/interner.h"
#include "model/unit.h"

#define DEFAULT_LIMIT "Ir=1%"
#define DEFAULT_CYCLES_LIMIT "Cycles=2%" /* beside that, for a run that has the event */
#define PEAK_QUANTITY "PeakBytes"

typedef enum {
    BOUND_PERCENT, /* 1.5%: over the baseline, by a share of it */
    BOUND_GROWTH,  /* +100: over the baseline, by a count */
    BOUND_CEILING  /* 100: whatever the baseline */
} BoundKind;

typedef struct {
    const char *quantity;
    const char *function; /* NULL for the total */
    const char *glob;     /* if the function is one of those that this matched; else NULL */
    const char *bound;    /* as written */
    BoundKind kind;
    bool is_optional; /* a run can lack the quantity */
    Cost amount;      /* a percentage is in millionths */
} Limit;

/* The limit's strings live in the interner. */
bool limit_parse(const char *text, Interner *strings, Limit *limit, Error *error);

/* Whether its count moves when code or data only moves to another address. */
bool quantity_follows_layout(const char *quantity);

/* The highest count that passes. Exact: no floating point is involved. */
Cost limit_allowance(const Limit *limit, Unit unit, Cost baseline);

#endif
