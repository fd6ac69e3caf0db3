/* See arch/timing.h. */
#ifndef CGPROF_ARCH_ARM64_TIMING_H
#define CGPROF_ARCH_ARM64_TIMING_H

#include "arch/arm64/registers.h"
#include "arch/timing.h"

/* The registers through which one instruction can wait for another. */
enum {
    ARCH_NO_REGISTER = CELL_CONSTANT,
    ARCH_FIRST_INTEGER,
    ARCH_FIRST_FLAGS = ARCH_FIRST_INTEGER + 32, /* VEX keeps two operands in place of the flags */
    ARCH_FIRST_VECTOR = ARCH_FIRST_FLAGS + 2,
    ARCH_REGISTER_ARRAY = ARCH_FIRST_VECTOR + 32, /* there is none */
    ARCH_REGISTER_END
};

static const RegisterFile arch_register_files[] = {
    {offsetof(Registers, guest_X0), sizeof(ULong), ARCH_FIRST_INTEGER, ARCH_FIRST_FLAGS},
    {offsetof(Registers, guest_CC_DEP1), sizeof(ULong), ARCH_FIRST_FLAGS, ARCH_FIRST_VECTOR},
    {offsetof(Registers, guest_Q0), sizeof(U128), ARCH_FIRST_VECTOR, ARCH_REGISTER_ARRAY}};

/* For the instructions that VEX leaves to a function of its own. The first that matches counts. */
static const HelperUop arch_helper_uops[] = {{"crc32", UOP_MULTIPLY},
                                             {"PMULL", UOP_VECTOR_MULTIPLY},
                                             {"AES", UOP_VECTOR},
                                             {"SHA", UOP_VECTOR_MULTIPLY},
                                             {"dirtyhelper", UOP_MICROCODE}};

static inline StringKind arch_string_kind(Addr address, UInt length)
{
    (void)address, (void)length;
    return STRING_NONE;
}

#endif
