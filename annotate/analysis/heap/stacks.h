/* A heap summary's figures by whole stack, inlined frames included, so that a viewer can apply a
 * focus by itself. */
#ifndef ANNOTATE_ANALYSIS_HEAP_STACKS_H
#define ANNOTATE_ANALYSIS_HEAP_STACKS_H

#include "analysis/heap/heap.h"

/* A stack is its innermost frame's row plus one, and 0 is empty. */
typedef struct {
    uint32_t parent;
    FunctionId function; /* as the filters show it */
    StringId inlined;    /* the name of what is inlined in it, or unknown for the function itself */
} HeapFrame;

typedef struct {
    uint32_t context; /* a row of HeapSummary.contexts */
    uint32_t stack;
} HeapStack;

typedef struct {
    Table frames; /* HeapFrame */
    Table stacks; /* HeapStack -> HEAP_FIELDS */
} HeapStacks;

/* False on overflow. Call heap_stacks_free in either case. */
bool heap_stacks_build(HeapStacks *stacks, const HeapSummary *heap, const Filter *filter);
void heap_stacks_free(HeapStacks *stacks);

#endif
