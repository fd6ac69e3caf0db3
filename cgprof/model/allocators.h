/* The allocation functions that are recognised by name, and how to read their arguments. */
#ifndef CGPROF_MODEL_ALLOCATORS_H
#define CGPROF_MODEL_ALLOCATORS_H

#include "model/objects.h"

typedef enum {
    ALLOCATOR_NONE,
    ALLOCATOR_MALLOC,         /* (size, ...) */
    ALLOCATOR_CALLOC,         /* (count, size) */
    ALLOCATOR_MEMALIGN,       /* (alignment, size) */
    ALLOCATOR_POSIX_MEMALIGN, /* (&block, alignment, size), which returns 0 for success */
    ALLOCATOR_REALLOC,        /* (block, size, ...) */
    ALLOCATOR_REALLOCARRAY,   /* (block, count, size) */
    ALLOCATOR_FREE,           /* (block, ...) */
    ALLOCATOR_OUT_OF_MEMORY   /* no allocator, but what operator new calls when it has no block */
} Allocator;

Allocator allocator_of(const Symbol *symbol);

#endif
