/* The allocation functions that are recognised by name. */
#ifndef CGPROF_MODEL_CODE_ALLOCATORS_H
#define CGPROF_MODEL_CODE_ALLOCATORS_H

#include "model/code/objects.h"
#include "options/allocator.h"

/* NULL for any other function. */
const Allocator *allocator_of(const Symbol *symbol);

#endif
