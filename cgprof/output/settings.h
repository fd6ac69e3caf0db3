/* Writes what a comparison of two profiles depends on. */
#ifndef CGPROF_OUTPUT_SETTINGS_H
#define CGPROF_OUTPUT_SETTINGS_H

#include "runtime/parts.h"

/* As desc: lines. */
void settings_describe(const Part *part);
void settings_write_objects(void);

#endif
