/* Encodes the few x86-64 instructions that machine_code.c needs. */
#ifndef CGPROF_BACKEND_AMD64_ASSEMBLER_H
#define CGPROF_BACKEND_AMD64_ASSEMBLER_H

#include "base/valgrind.h"

/* By their numbers in the encoding; the others are only passed on. */
typedef enum {
    HOST_RAX = 0,
    HOST_RCX = 1,
    HOST_RDX = 2,
    HOST_RBP = 5,
    HOST_R11 = 11,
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

typedef enum {
    IF_UNEQUAL = 5,
    IF_ABOVE = 7
} Condition;

static inline Bool fits_32_bits(Long value)
{
    return value == (Int)value;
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
void assemble_clear_byte(Assembler *code, MemoryOperand operand);
void assemble_increment(Assembler *code, MemoryOperand operand);
void assemble_product(Assembler *code, HostRegister reg, MemoryOperand operand, Char factor);
void assemble_product_32(Assembler *code, HostRegister to, HostRegister from, Int factor);
/* Replaces an index by that element of the array. */
void assemble_load_element_32(Assembler *code, HostRegister reg, Int array);
void assemble_shift_right_32(Assembler *code, HostRegister reg, UChar bits);
/* Calls the function whose address is in the operand. */
void assemble_call(Assembler *code, MemoryOperand operand);
/* Copies other code, and before it puts a call of what follows it. */
void assemble_call_over(Assembler *code, const UChar *other, UInt size);
void assemble_pop(Assembler *code, MemoryOperand operand);
/* To the address in the operand. */
void assemble_return_if_equal(Assembler *code, MemoryOperand operand);
void assemble_jump_back(Assembler *code, const UChar *target);
/* Returns the end of the jump, for assemble_arrival. */
UChar *assemble_jump_ahead(Assembler *code, Condition condition);
void assemble_arrival(const Assembler *code, UChar *jump_end);

#endif
