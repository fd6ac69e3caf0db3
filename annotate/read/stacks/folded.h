/* Reads folded stacks: lines such as `main;parse;next 12`. */
#ifndef ANNOTATE_READ_STACKS_FOLDED_H
#define ANNOTATE_READ_STACKS_FOLDED_H

#include "model/profile.h"
#include "read/input/input.h"

bool folded_stacks_recognise(const char *line);

/* Adds the input to the profile. An error does not say where: that is input->line_number. */
bool folded_stacks_read(Profile *profile, Input *input, Error *error);

#endif
