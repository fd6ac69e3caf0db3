/* Reads cgprof.ini. */
#ifndef ANNOTATE_READ_SUITE_H
#define ANNOTATE_READ_SUITE_H

#include "model/suite.h"

bool read_suite(Suite *suite, const char *path, Error *error);

#endif
