/* Derived events, such as L1miss, as quantities of a measurement. */
#ifndef ANNOTATE_MODEL_DERIVED_H
#define ANNOTATE_MODEL_DERIVED_H

#include "model/measurement.h"

/* If the name is a built-in formula that adds up, and the measurement has its events, works out
 * its column for the totals, functions and lines. Otherwise does nothing. */
void measurement_derive(Measurement *measurement, const char *name);

#endif
