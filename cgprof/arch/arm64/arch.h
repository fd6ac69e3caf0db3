/* What the rest of the tool needs to know of arm64. See arch/amd64/arch.h. */
#ifndef CGPROF_ARCH_ARM64_ARCH_H
#define CGPROF_ARCH_ARM64_ARCH_H

#include "arch/arm64/calls.h"
#include "arch/arm64/instructions.h"
#include "arch/arm64/registers.h"
#include "arch/arm64/timing.h"
#include "arch/stubs.h"

#endif
