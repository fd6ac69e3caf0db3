/* Lowers steps to x86-64 machine code, which is spliced into VEX's own. docs/architecture.md lists
 * the facts about VEX that this relies on. */
#ifndef CGPROF_BACKEND_AMD64_NATIVE_H
#define CGPROF_BACKEND_AMD64_NATIVE_H

#include "instrument/backend.h"

extern const NativeBackend amd64_backend;

#endif
