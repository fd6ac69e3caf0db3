/* See arch/timing.h. */
#ifndef CGPROF_ARCH_AMD64_TIMING_H
#define CGPROF_ARCH_AMD64_TIMING_H

#include "arch/amd64/registers.h"
#include "arch/timing.h"
#include "base/memory.h"

/* The registers through which one instruction can wait for another. */
enum {
    ARCH_NO_REGISTER = CELL_CONSTANT,
    ARCH_FIRST_INTEGER,
    ARCH_FIRST_FLAGS = ARCH_FIRST_INTEGER + 16, /* VEX keeps two operands in place of the flags */
    ARCH_FIRST_VECTOR = ARCH_FIRST_FLAGS + 2,
    ARCH_REGISTER_ARRAY = ARCH_FIRST_VECTOR + 16, /* x87's whole stack counts as one */
    ARCH_REGISTER_END
};

static const RegisterFile arch_register_files[] = {
    {offsetof(Registers, guest_RAX), sizeof(ULong), ARCH_FIRST_INTEGER, ARCH_FIRST_FLAGS},
    {offsetof(Registers, guest_CC_DEP1), sizeof(ULong), ARCH_FIRST_FLAGS, ARCH_FIRST_VECTOR},
    {offsetof(Registers, guest_YMM0), sizeof(U256), ARCH_FIRST_VECTOR, ARCH_REGISTER_ARRAY}};

/* For the instructions that VEX leaves to a function of its own. The first that matches counts. */
static const HelperUop arch_helper_uops[] = {
    {"crc32", UOP_MULTIPLY},         {"pext", UOP_MULTIPLY},       {"pdep", UOP_MULTIPLY},
    {"pclmul", UOP_VECTOR_MULTIPLY}, {"AES", UOP_VECTOR_MULTIPLY}, {"mmx", UOP_VECTOR_MULTIPLY},
    {"sse", UOP_VECTOR_MULTIPLY},    {"PCMPxSTRx", UOP_MICROCODE}, {"F80", UOP_MICROCODE},
    {"dirtyhelper", UOP_SERIALIZE}};

/* With a `rep` prefix, movs and stos move; cmps, lods and scas scan. */
static inline StringKind arch_string_kind(Addr address, UInt length)
{
    const UChar *code = client_readable(address, length);
    Bool repeats = False;
    for (UInt i = 0; code != NULL && i + 1 < length; i++) {
        repeats |= (code[i] | 1) == 0xf3;
        if ((code[i] | 1) != 0xf3 && (code[i] | 1) != 0x67 && (code[i] & 0xf0) != 0x40)
            return STRING_NONE;
    }
    const UChar operation = repeats ? code[length - 1] | 1 : 0;
    if (operation == 0xa5 || operation == 0xab)
        return STRING_MOVE;
    return operation == 0xa7 || operation == 0xad || operation == 0xaf ? STRING_SCAN : STRING_NONE;
}

#endif
