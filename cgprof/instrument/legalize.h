/* The last pass over instrumented IR. It rewrites the statements that VEX cannot compile for this
 * processor, or that would not work among the tool's own. */
#ifndef CGPROF_INSTRUMENT_LEGALIZE_H
#define CGPROF_INSTRUMENT_LEGALIZE_H

#include "base/valgrind.h"

IRSB *legalize(IRSB *in);

#endif
