/* Reads the callgrind format, and the cachegrind format that it extends. */
#ifndef ANNOTATE_READ_CALLGRIND_CALLGRIND_H
#define ANNOTATE_READ_CALLGRIND_CALLGRIND_H

#include "model/profile.h"
#include "read/input/input.h"

/* Whether a file that opens with this line is meant to be one. */
bool callgrind_recognise(const char *line);

/* Adds the input to the profile. An error does not say where: that is input->line_number. */
bool callgrind_read(Profile *profile, Input *input, Error *error);

#endif
