/* x86-64 instructions, reduced to what it takes to follow a pointer through them. */
#ifndef ANNOTATE_READ_TYPES_OPERATIONS_H
#define ANNOTATE_READ_TYPES_OPERATIONS_H

#include "base/error.h"
#include "base/memory.h"

#include <stdint.h>

/* By DWARF's numbers. */
typedef enum {
    REGISTER_RAX,
    REGISTER_RDX,
    REGISTER_RCX,
    REGISTER_RSI = 4,
    REGISTER_RDI,
    REGISTER_RBP,
    REGISTER_RSP,
    REGISTER_NONE = 16
} Register;

typedef enum {
    OPERAND_OTHER,
    OPERAND_REGISTER, /* all 64 bits of a general one */
    OPERAND_CONSTANT,
    OPERAND_MEMORY
} OperandKind;

typedef struct {
    OperandKind kind;
    Register base, index;
    uint32_t scale;
    int64_t number; /* the constant or displacement; without a base, an address */
} Operand;

typedef enum {
    OPERATION_OTHER,
    OPERATION_COMPARE, /* or any other that leaves its operands as they are */
    OPERATION_MOVE,
    OPERATION_ADDRESS,
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_CALL,
    OPERATION_BRANCH,
    OPERATION_JUMP,
    OPERATION_RETURN,
    OPERATION_TRAP
} OperationKind;

typedef struct {
    uint64_t address;
    uint64_t destination; /* of a direct call or jump */
    OperationKind kind;
    Operand source, target;
    uint32_t written;                  /* a bit for each Register */
    uint32_t first_jump, next_sibling; /* the jumps to here, as a list of indexes plus one */
} Operation;

typedef ARRAY(Operation) Operations;

bool operations_read(Operations *operations, const char *path, uint64_t first, uint64_t last,
                     Error *error);

/* False if none starts at the address. */
bool operations_find(const Operations *operations, uint64_t address, size_t *index);

/* Whether the next one can run after it. */
bool operation_falls_through(const Operation *operation);

/* The operand is a register or a slot. */
bool operation_writes(const Operation *operation, const Operand *operand);

/* Whether it is a fixed place in the stack's frame, if rbp is the frame pointer. */
bool operand_is_slot(const Operand *operand);

/* Whether both are one register, or one slot. */
bool operands_are_same(const Operand *a, const Operand *b);

static inline Operand operand_of_register(Register reg)
{
    return (Operand){.kind = OPERAND_REGISTER, .base = reg, .index = REGISTER_NONE};
}

#endif
