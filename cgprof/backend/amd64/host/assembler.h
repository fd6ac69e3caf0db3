/* Encodes the few x86-64 instructions that the native back end writes. */
#ifndef CGPROF_BACKEND_AMD64_HOST_ASSEMBLER_H
#define CGPROF_BACKEND_AMD64_HOST_ASSEMBLER_H

#include "base/valgrind.h"

/* By their numbers in the encoding; the others are only passed on. */
typedef enum {
    HOST_RAX = 0,
    HOST_RCX = 1,
    HOST_RDX = 2,
    HOST_RBP = 5,
    HOST_R11 = 11,
    HOST_R12 = 12,
    HOST_NONE = 16
} HostRegister;

/* Without a base, the offset is an address in the lowest 2 GiB. */
typedef struct {
    HostRegister base;
    Int offset;
} MemoryOperand;

typedef struct {
    UChar *next;
} Assembler;

typedef enum {
    BITS_32,
    BITS_64
} Width;

/* The values are opcodes. */
typedef enum {
    MEMORY_SUBTRACT_FROM = 0x2b, /* register -= operand */
    MEMORY_COMPARE = 0x3b,
    MEMORY_STORE = 0x89,
    MEMORY_LOAD = 0x8b,
    MEMORY_ADDRESS = 0x8d
} MemoryOperation;

/* The values extend the opcode. */
typedef enum {
    CONSTANT_ADD = 0,
    CONSTANT_AND = 4,
    CONSTANT_COMPARE = 7
} ConstantOperation;

/* The values extend the opcode, and the others below 16 are only passed on. */
typedef enum {
    IF_UNEQUAL = 5,
    IF_ABOVE = 7,
    IF_NEGATIVE = 8,
    ALWAYS = 16
} Condition;

static inline Bool fits_32_bits(Long value)
{
    return value == (Int)value;
}

/* The tool is linked at a fixed address, which is low enough for an operand. */
static inline Int address_in_tool(const void *variable)
{
    tl_assert(fits_32_bits((Long)variable));
    return (Int)(Long)variable;
}

void assemble_copy(Assembler *code, const UChar *bytes, SizeT size);
void assemble(Assembler *code, MemoryOperation operation, Width width, HostRegister reg,
              MemoryOperand operand);
void assemble_on_memory(Assembler *code, ConstantOperation operation, MemoryOperand operand,
                        Int constant);
void assemble_on_register(Assembler *code, ConstantOperation operation, Width width,
                          HostRegister reg, Int constant);
void assemble_set_register(Assembler *code, HostRegister reg, ULong constant);
void assemble_set(Assembler *code, Width width, MemoryOperand operand, Int constant);
/* May change rcx. */
void assemble_set_word(Assembler *code, MemoryOperand operand, Long constant);
void assemble_increment(Assembler *code, MemoryOperand operand);
void assemble_decrement_32(Assembler *code, MemoryOperand operand);
void assemble_product(Assembler *code, HostRegister to, HostRegister from, Char factor);
void assemble_product_32(Assembler *code, HostRegister to, HostRegister from, Int factor);
/* Replaces an index by that element of the array. */
void assemble_load_element_32(Assembler *code, HostRegister reg, Int array);
void assemble_shift_right_32(Assembler *code, HostRegister reg, UChar bits);
/* These three go to the address in the operand. */
void assemble_call(Assembler *code, MemoryOperand operand);
void assemble_jump(Assembler *code, MemoryOperand operand);
void assemble_return_if_equal(Assembler *code, MemoryOperand operand);
void assemble_pop(Assembler *code, MemoryOperand operand);
void assemble_jump_back(Assembler *code, Condition condition, const UChar *target);
/* These two go to the next instruction, and return their end for assemble_aim. */
UChar *assemble_jump_ahead(Assembler *code, Condition condition);
UChar *assemble_call_ahead(Assembler *code);
void assemble_aim(UChar *jump_end, const UChar *target);

#endif
