/* cgprof run --time: runs the program again without Valgrind, and says how long it took. */
#ifndef ANNOTATE_RUN_NATIVE_H
#define ANNOTATE_RUN_NATIVE_H

#include "base/error.h"

#include <sys/types.h>

/* `input_start` is where stdin stood before the profiled run, or negative if it cannot seek.
 * `profiled_status` is that run's, as waitpid gives it. Reports on stderr, failure included. */
void native_run(char *const *program, off_t input_start, int profiled_status, Warn *warn);

#endif
