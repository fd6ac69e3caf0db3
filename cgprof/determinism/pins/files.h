/* Files that tell of the host or of the moment. Some get a fixed content, and the others are noted
 * as unpinned. */
#ifndef CGPROF_DETERMINISM_PINS_FILES_H
#define CGPROF_DETERMINISM_PINS_FILES_H

#include "determinism/base/call.h"

void files_init(void);
/* The argument that holds the path which the call opens or asks about, or -1. */
Int files_path_argument(Syscall syscall);
/* After any call. The result can be a negative error. */
void files_after_call(const Call *call, Word result);

#endif
