/* What the cycle model needs to know of an instruction set that VEX's IR does not say. Each
 * processor's timing.h has the answers. */
#ifndef CGPROF_ARCH_TIMING_H
#define CGPROF_ARCH_TIMING_H

#include "base/valgrind.h"
#include "sim/cycles/trace.h"

/* Registers of one size that follow each other in the guest state, and their cells. */
typedef struct {
    UInt offset, size, first, end;
} RegisterFile;

typedef struct {
    const HChar *part; /* of its name */
    UopKind kind;
} HelperUop;

/* An instruction that repeats, which VEX runs one element at a time. */
typedef enum {
    STRING_NONE,
    STRING_MOVE,
    STRING_SCAN
} StringKind;

#endif
