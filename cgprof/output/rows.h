/* Turns one function's counters in one bank into the rows that the file has for it. */
#ifndef CGPROF_OUTPUT_ROWS_H
#define CGPROF_OUTPUT_ROWS_H

#include "model/counts/sites.h"

typedef enum {
    ROW_SELF,
    ROW_CALL,
    ROW_JUMP
} RowKind;

typedef struct {
    Addr offset; /* 0 unless instructions are written */
    SourceId source;
    RowKind kind;
    const Function *callee;
    const Jump *jump;
    ULong count;    /* calls made, or jumps taken */
    ULong executed; /* of a jump */
    ULong cost[];   /* by Event, up to events.end */
} Row;

/* These add to costs by Event: a call's inclusive cost, and a function's own if it has any. */
void rows_add_edge_cost(const Edge *edge, const ULong *counts, ULong *cost);
Bool rows_add_self_cost(const Function *function, const ULong *counts, ULong *cost);
/* Adds the self cost of every function in one thread, or in all for 0. Returns `has_self_cost`,
 * by function id, which the caller frees. */
Bool *rows_add_part_totals(UInt thread, ULong *totals);
/* Returns how many there are. They are sorted by position, with equal rows added up, and valid
 * until the next call. Most functions do not run in a short part, and `has_self_cost` saves a
 * second walk through their blocks. */
Word rows_make(const Function *function, const ULong *counts, Bool has_self_cost);
Row *row_at(Word index);

#endif
