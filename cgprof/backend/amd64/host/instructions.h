/* VEX's machine code for a superblock, instruction by instruction. VEX encodes one at a time, and
 * the linker sends those calls here. Some of its instructions are several of the host's. */
#ifndef CGPROF_BACKEND_AMD64_HOST_INSTRUCTIONS_H
#define CGPROF_BACKEND_AMD64_HOST_INSTRUCTIONS_H

#include "backend/amd64/host/assembler.h"

typedef struct {
    const UChar *bytes;
    UInt size;
} HostInstruction;

/* Call before each translation. */
void host_instructions_start(void);
/* The sizes of the instructions since then. */
const UChar *host_instructions_sizes(UInt *count);

/* Whether it is these bytes, and then `rest` others. */
static inline Bool host_instruction_is(HostInstruction instruction, const UChar *start, UInt size,
                                       UInt rest)
{
    return instruction.size == size + rest && VG_(memcmp)(instruction.bytes, start, size) == 0;
}

static inline Int host_constant_at(const UChar *bytes)
{
    Int constant;
    __builtin_memcpy(&constant, bytes, sizeof constant);
    return constant;
}

/* The encoder's arguments differ between versions, but are ten words in all. */
typedef Int HostEncoder(UWord, UWord, UWord, UWord, UWord, UWord, UWord, UWord, UWord, UWord);
extern HostEncoder __real_emit_AMD64Instr, __wrap_emit_AMD64Instr;

#endif
