/* Ranges of a file's addresses, each of which belongs to something with an index. */
#ifndef SYMBOLIZE_SPANS_H
#define SYMBOLIZE_SPANS_H

#include "base/memory.h"

#include <elfutils/libdw.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    Dwarf_Addr start, end;
    uint32_t index;
} Span;

typedef ARRAY(Span) Spans;

Span span_overlap(Span a, Span b);

/* Adds those of the entry's code. False if it has none, or the linker has dropped it. */
bool spans_add(Spans *spans, Dwarf_Die *die, size_t index);
void spans_sort(Spans *spans);
/* The one that holds the address, or NULL. Narrows `around` to where the answer is the same. */
const Span *spans_find(const Spans *sorted, Dwarf_Addr address, Span *around);

#endif
