/* The allocation functions that are recognised by name. */
#ifndef CGPROF_MODEL_ALLOCATORS_H
#define CGPROF_MODEL_ALLOCATORS_H

#include "base/allocator.h"
#include "model/objects.h"

/* NULL for any other function. */
const Allocator *allocator_of(const Symbol *symbol);

#endif
