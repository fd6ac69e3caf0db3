/* Turns one function's counters in one bank into the rows that the file has for it. */
#ifndef CGPROF_OUTPUT_ROWS_H
#define CGPROF_OUTPUT_ROWS_H

#include "model/sites.h"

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
    ULong cost[EVENT_LIMIT];
} Row;

/* Sorted by position, with equal rows added up. Valid until the next call. */
const Row *rows_of(const Function *function, const ULong *counts, Word *row_count);
/* Adds the self cost of every function. */
void rows_add_totals(const ULong *counts, ULong *totals);

#endif
