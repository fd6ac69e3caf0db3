/* Which kind of micro-operation does the work of one of VEX's operations. */
#ifndef CGPROF_INSTRUMENT_UOP_KINDS_H
#define CGPROF_INSTRUMENT_UOP_KINDS_H

#include "base/valgrind.h"
#include "sim/cycles/trace.h"

/* UOP_NONE if it only changes a value's width or type. */
UopKind uop_kind_of(IROp operation, IRType result);

#endif
