/* What an allocation function does with its arguments, and how a user declares one. */
#ifndef CGPROF_OPTIONS_ALLOCATOR_H
#define CGPROF_OPTIONS_ALLOCATOR_H

#include "base/valgrind.h"

typedef enum {
    /* These three are explained in runtime/heap/heap.h. */
    ALLOCATOR_NATIVE,
    ALLOCATOR_RUST,
    ALLOCATOR_DECLARED,
    /* The rest only tell something about the heap. */
    ALLOCATOR_OUT_OF_MEMORY, /* operator new calls it when it has no block */
    ALLOCATOR_RUST_MARKER,   /* Rust calls it before each allocation, even an inlined one */
    ALLOCATOR_CLONE,         /* the compiler's copy of a declared one, with other arguments */
    ALLOCATOR_GO             /* it is passed its size in another way */
} AllocatorKind;

/* Arguments are numbered from 1, and 0 means none. One without a size only frees. */
typedef struct {
    AllocatorKind kind;
    UChar size, count; /* the bytes are their product */
    UChar block;       /* that it frees or resizes */
    UChar result;      /* where it stores the new block, if it returns 0 for success instead */
} Allocator;

/* Reads GLOB[,KEY=N]... for --allocator, or for --deallocator if it `only_frees`. Returns why the
 * value is refused, or NULL. */
const HChar *allocator_parse(const HChar *value, Bool only_frees, const HChar **glob,
                             Allocator *allocator);

#endif
