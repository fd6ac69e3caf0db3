/* Finds the translation for an indirect jump or call in the translation itself. The core does that
 * in one place for all, where the host predicts it badly. */
#ifndef CGPROF_BACKEND_AMD64_HOST_JUMP_TARGETS_H
#define CGPROF_BACKEND_AMD64_HOST_JUMP_TARGETS_H

#include "arch.h"
#include "backend/amd64/host/instructions.h"

void jump_targets_init(void);
void jump_targets_forget(Addr address);

/* If the instruction is VEX's jump to the core's look-up, writes what replaces it. */
Bool jump_targets_replace(Assembler *code, HostInstruction instruction, const void *core_look_up);

/* Returns where the host goes on, for the address in the instruction pointer. */
const void *jump_targets_find(const Registers *registers);

#endif
