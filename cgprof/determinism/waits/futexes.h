/* The futex system calls. The tool does them itself, unless another process has the memory too. */
#ifndef CGPROF_DETERMINISM_WAITS_FUTEXES_H
#define CGPROF_DETERMINISM_WAITS_FUTEXES_H

#include "determinism/base/call.h"

Word futexes_answer(const Call *call);

#endif
