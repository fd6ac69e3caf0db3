/* Lowers steps to plain VEX IR and calls of C helpers. It relies only on what IR means, so it works
 * on any processor and with any build of Valgrind, and it hands every access to the plain memory
 * model. The tests hold the native back end to its results. */
#ifndef CGPROF_BACKEND_PORTABLE_PORTABLE_H
#define CGPROF_BACKEND_PORTABLE_PORTABLE_H

#include "instrument/backend.h"

extern const Backend portable_backend;

#endif
