/* Which Valgrind starts the tool, and whether the tool was built for it. */
#ifndef ANNOTATE_RUN_VALGRIND_VERSION_H
#define ANNOTATE_RUN_VALGRIND_VERSION_H

#include "base/error.h"

/* The one that configure found, unless the variable CGPROF_VALGRIND names another. */
const char *valgrind_launcher(void);

/* Warns of another version. False if it does not run at all. Unsets VALGRIND_LIB. */
bool valgrind_check_version(Warn *warn, Error *error);

#endif
