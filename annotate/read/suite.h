/* Reads cgprof.ini. */
#ifndef ANNOTATE_READ_SUITE_H
#define ANNOTATE_READ_SUITE_H

#include "model/suite.h"

/* `warn` is told of each line that may not mean what its author meant. */
bool read_suite(Suite *suite, const char *path, Warn *warn, Error *error);

#endif
