/* The copies of inlined functions that --region matches. */
#ifndef CGPROF_MODEL_CODE_INLINED_REGIONS_H
#define CGPROF_MODEL_CODE_INLINED_REGIONS_H

#include "model/code/functions.h"

Bool source_is_in_region(SourceId id);
/* Whether any instruction of the function is in such a copy. `extent` is a part of it. */
Bool function_has_inlined_region(const Extent *extent);

#endif
