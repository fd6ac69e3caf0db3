/* The own lines of a measurement. A baseline keeps the largest, and the sum of the others. */
#ifndef ANNOTATE_MODEL_MEASURED_LINES_H
#define ANNOTATE_MODEL_MEASURED_LINES_H

#include "base/interner.h"
#include "cgprof_cycles.h"
#include "model/cost.h"

enum {
    MAX_QUANTITIES = MAX_EVENTS / 2
};

typedef struct {
    StringId file;
    uint32_t line;
} MeasuredLine;

/* The values of a line's row, after a cost for each quantity. */
enum {
    LINE_FUNCTION = MAX_QUANTITIES, /* a StringId of `functions` */
    LINE_IS_ESTIMATE,
    LINE_CYCLE_EVENTS, /* a count for each CycleEvent, for a verdict; a baseline has none */
    LINE_VALUES = LINE_CYCLE_EVENTS + CYCLE_EVENT_COUNT
};

typedef struct {
    Interner files; /* in the end, each by the shortest ending that tells it from the others */
    Interner functions;
    Table rows; /* MeasuredLine -> LINE_VALUES */
    /* Of the lines without a row: their sum, and the most that one of them has. */
    Cost others[MAX_QUANTITIES], largest_other[MAX_QUANTITIES];
    bool has_unplaced; /* as in OwnLines; a baseline does not say */
} MeasuredLines;

MeasuredLines measured_lines_make(void);
void measured_lines_free(MeasuredLines *lines);

/* The line's values, which last until the next one is added. It keeps its first function. */
Cost *measured_lines_add(MeasuredLines *lines, const char *file, uint32_t line,
                         const char *function);

const char *measured_lines_function(const MeasuredLines *lines, uint32_t row);

/* False for a program without own source, and in a baseline of version 1. */
bool measured_lines_any(const MeasuredLines *lines);

/* Of all lines, the others too. False on overflow. */
bool measured_lines_sum(const MeasuredLines *lines, Cost sums[MAX_QUANTITIES]);

#endif
