#include "backend/amd64/host/instructions.h"

enum {
    MAX_INSTRUCTIONS = 1 << 16 /* the core's translations have fewer bytes */
};

static UChar sizes[MAX_INSTRUCTIONS];
static UInt size_count;

void host_instructions_start(void)
{
    size_count = 0;
}

const UChar *host_instructions_sizes(UInt *count)
{
    *count = size_count;
    return sizes;
}

Int __wrap_emit_AMD64Instr(UWord a1, UWord a2, UWord a3, UWord a4, UWord a5, UWord a6, UWord a7,
                           UWord a8, UWord a9, UWord a10)
{
    const Int size = __real_emit_AMD64Instr(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10);
    tl_assert(size == (UChar)size);
    if (size > 0 && size_count < MAX_INSTRUCTIONS)
        sizes[size_count++] = (UChar)size;
    return size;
}
