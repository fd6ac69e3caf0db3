/* Writes what a comparison of two profiles depends on. */
#ifndef CGPROF_OUTPUT_SETTINGS_H
#define CGPROF_OUTPUT_SETTINGS_H

#include "runtime/state/parts.h"

/* As desc: lines. A part that `continues` a file leaves out what cannot have changed. */
void settings_describe(const Part *part, Bool continues);
void settings_write_objects(const Part *part, Bool continues);

#endif
