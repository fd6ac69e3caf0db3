/* What the rest of the tool needs to know of x86-64. The build puts this folder on the include
 * path, so other code says "arch.h", and another processor needs only a folder like this one. */
#ifndef CGPROF_ARCH_AMD64_ARCH_H
#define CGPROF_ARCH_AMD64_ARCH_H

#include "arch/amd64/calls.h"
#include "arch/amd64/instructions.h"
#include "arch/amd64/registers.h"
#include "arch/amd64/timing.h"
#include "arch/stubs.h"

#endif
