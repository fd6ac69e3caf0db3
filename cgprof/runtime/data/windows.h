/* A *window* is all that a hit has to know, in one place: for a stretch of bytes that lie in one
 * line of D1 and belong to one piece. Finding the same through the pages takes three times as many
 * instructions. Whoever evicts the line or changes its pieces closes its window. */
#ifndef CGPROF_RUNTIME_DATA_WINDOWS_H
#define CGPROF_RUNTIME_DATA_WINDOWS_H

#include "runtime/data/objects.h"
#include "sim/data/residency.h"

enum {
    WINDOW_COUNT = 1 << 12
};

typedef struct {
    Addr start, end; /* closed if the end is 0 */
    Way *way;
    ULong *read; /* the line's */
    Addr base;   /* of the block or global; 0 in a background */
    ULong *offset_changes;
    DataObjectId object;
    Bool is_pooled; /* its hits count in the object's remainder */
    struct Page *page;
} __attribute__((aligned(64))) Window;

extern Window windows[WINDOW_COUNT];

/* The only one that can be open for this line. */
static inline Window *window_of_line(UWord line_number)
{
    return &windows[line_number % WINDOW_COUNT];
}

static inline void window_close(UWord line_number)
{
    window_of_line(line_number)->end = 0;
}

#endif
