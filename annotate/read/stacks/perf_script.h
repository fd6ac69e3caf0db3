/* Reads the output of `perf script`, with or without call stacks. */
#ifndef ANNOTATE_READ_STACKS_PERF_SCRIPT_H
#define ANNOTATE_READ_STACKS_PERF_SCRIPT_H

#include "model/profile.h"
#include "read/input/input.h"

bool perf_script_recognise(const char *line);

/* Adds the input to the profile. An error does not say where: that is input->line_number. */
bool perf_script_read(Profile *profile, Input *input, Error *error);

#endif
