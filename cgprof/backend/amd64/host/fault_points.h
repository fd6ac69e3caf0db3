/* Writes the instruction pointer and the running block's mark only when there is a fault.
 *
 * A translation would write the first before each access, and the second twice in each block.
 * Instead it ends in a table of what they would be at each place in its code. A fault comes here
 * before it reaches the core's handler, which then finds both as if they had been written.
 * A translation whose helpers can fault still writes them, as does a detour of chaining.h. */
#ifndef CGPROF_BACKEND_AMD64_HOST_FAULT_POINTS_H
#define CGPROF_BACKEND_AMD64_HOST_FAULT_POINTS_H

#include "backend/amd64/host/assembler.h"

/* Whether translated code can raise this signal. */
Bool fault_points_cover(Int signal);

/* Call before each translation's code is written. */
void fault_points_start(void);
/* Code from here on would have these values. */
void fault_points_add(const Assembler *code, UInt ip, UInt mark);

SizeT fault_points_room(void);
/* Every instrumented translation must end in a table. An empty one leaves the registers alone. */
void fault_points_write(Assembler *code);

extern __typeof__(VG_(sigaction)) __real_vgPlain_sigaction, __wrap_vgPlain_sigaction;

#endif
