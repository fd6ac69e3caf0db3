/* What the cycle model needs to know of x86-64 that VEX's IR does not say. */
#ifndef CGPROF_ARCH_AMD64_TIMING_H
#define CGPROF_ARCH_AMD64_TIMING_H

#include "arch/amd64/registers.h"
#include "base/memory.h"
#include "sim/cycles/trace.h"

/* The registers through which one instruction can wait for another. */
enum {
    ARCH_NO_REGISTER = CELL_CONSTANT,
    ARCH_FIRST_INTEGER,
    ARCH_FIRST_FLAGS = ARCH_FIRST_INTEGER + 16, /* VEX keeps two operands in place of the flags */
    ARCH_FIRST_VECTOR = ARCH_FIRST_FLAGS + 2,
    ARCH_REGISTER_ARRAY = ARCH_FIRST_VECTOR + 16, /* x87's whole stack counts as one */
    ARCH_REGISTER_END
};

typedef struct {
    Cell cell;
    Bool is_low; /* the part starts at the register's first byte */
} RegisterPart;

static inline RegisterPart arch_register_part(UInt offset)
{
    static const struct {
        UInt offset, size, first, end;
    } files[] = {
        {offsetof(Registers, guest_RAX), sizeof(ULong), ARCH_FIRST_INTEGER, ARCH_FIRST_FLAGS},
        {offsetof(Registers, guest_CC_DEP1), sizeof(ULong), ARCH_FIRST_FLAGS, ARCH_FIRST_VECTOR},
        {offsetof(Registers, guest_YMM0), sizeof(U256), ARCH_FIRST_VECTOR, ARCH_REGISTER_ARRAY}};
    for (UInt i = 0; i < COUNT_OF(files); i++) {
        const UInt distance = offset - files[i].offset, index = distance / files[i].size;
        if (index < files[i].end - files[i].first)
            return (RegisterPart){files[i].first + index, distance % files[i].size == 0};
    }
    return (RegisterPart){ARCH_NO_REGISTER, True};
}

/* VEX runs an instruction with a `rep` prefix one element at a time. */
typedef enum {
    STRING_NONE,
    STRING_MOVE, /* movs and stos */
    STRING_SCAN  /* cmps, lods and scas */
} StringKind;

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

/* For the instructions that VEX leaves to a function of its own. */
static inline UopKind arch_helper_uop(const HChar *name)
{
    static const struct {
        const HChar *part;
        UopKind kind;
    } helpers[] = {{"crc32", UOP_MULTIPLY},      {"pext", UOP_MULTIPLY},
                   {"pdep", UOP_MULTIPLY},       {"pclmul", UOP_VECTOR_MULTIPLY},
                   {"AES", UOP_VECTOR_MULTIPLY}, {"mmx", UOP_VECTOR_MULTIPLY},
                   {"sse", UOP_VECTOR_MULTIPLY}, {"PCMPxSTRx", UOP_MICROCODE},
                   {"F80", UOP_MICROCODE},       {"dirtyhelper", UOP_SERIALIZE}};
    for (UInt i = 0; i < COUNT_OF(helpers); i++) {
        if (VG_(strstr)(name, helpers[i].part) != NULL)
            return helpers[i].kind;
    }
    return UOP_ALU;
}

#endif
