#include "symbolize/spans.h"

#include "base/table.h"

#include <stdlib.h>

Span span_overlap(Span a, Span b)
{
    return (Span){a.start > b.start ? a.start : b.start, a.end < b.end ? a.end : b.end, 0};
}

/* Linkers move the addresses of code that they drop to 0, 1 or the very end. */
static bool is_dropped(Dwarf_Addr address)
{
    return address <= 1 || address >= (Dwarf_Addr)-2;
}

bool spans_add(Spans *spans, Dwarf_Die *die, size_t index)
{
    const size_t before = spans->count;
    Span span = {.index = (uint32_t)index};
    Dwarf_Addr base = 0;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &span.start, &span.end)) > 0;) {
        if (!is_dropped(span.start) && span.start < span.end)
            ARRAY_PUSH(*spans, span);
    }
    return spans->count > before;
}

static int compare_spans(const void *first, const void *second)
{
    const Span *a = first, *b = second;
    /* Where units share a function, the linker has kept the first one's. That comes last. */
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(b->index, a->index);
}

void spans_sort(Spans *spans)
{
    if (spans->count > 0)
        qsort(spans->items, spans->count, sizeof(Span), compare_spans);
}

/* Spans overlap only where they are the same function, and then the last counts. */
const Span *spans_find(const Spans *sorted, Dwarf_Addr address, Span *around)
{
    const Span *spans = sorted->items;
    size_t next = 0;
    for (size_t high = sorted->count; next < high;) {
        const size_t middle = next + (high - next) / 2;
        if (spans[middle].start <= address)
            next = middle + 1;
        else
            high = middle;
    }
    if (next < sorted->count && spans[next].start < around->end)
        around->end = spans[next].start;
    if (next == 0)
        return NULL;
    const Span *span = &spans[next - 1];
    const bool holds = address < span->end;
    *around = span_overlap(*around, holds ? *span : (Span){span->end, around->end, 0});
    return holds ? span : NULL;
}
