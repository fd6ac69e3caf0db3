/* Instructions, reduced to what it takes to follow a pointer through them. One with several effects
 * is several operations at one address, of which the first has its lowest access to memory. */
#ifndef ANNOTATE_READ_TYPES_OPERATIONS_H
#define ANNOTATE_READ_TYPES_OPERATIONS_H

#include "read/binary/binary.h"

#include <stdint.h>

/* A general one, by DWARF's numbers. */
typedef uint8_t Register;

enum {
    REGISTER_NONE = 32
};

typedef enum {
    OPERAND_OTHER,
    OPERAND_REGISTER, /* all 64 bits of a general one */
    OPERAND_CONSTANT,
    OPERAND_MEMORY
} OperandKind;

typedef struct {
    OperandKind kind;
    Register base, index;
    bool is_slot;   /* a fixed place in the stack's frame, if the frame pointer is used as one */
    uint32_t scale; /* of the index, which can be the pointer only if this is 1 */
    int64_t number; /* the constant or displacement; without a base, an address */
} Operand;

typedef enum {
    OPERATION_OTHER,
    OPERATION_COMPARE, /* or any other that leaves its operands as they are */
    OPERATION_MOVE,
    OPERATION_ADDRESS,
    OPERATION_ANCHOR, /* takes a fixed address, from which later offsets reach some global */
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

/* A processor's instructions and its calling convention. */
typedef struct {
    /* Appends the operations in the order of their addresses, without slots and lists of jumps. */
    bool (*decode)(Operations *operations, const Binary *binary, const BinaryFunction *function,
                   Error *error);
    Register stack, frame, result, first_argument;
} Decoder;

extern const Decoder decoder_amd64, decoder_arm64;

const Decoder *decoder_of(const Binary *binary);

bool operations_read(Operations *operations, const Binary *binary, const BinaryFunction *function,
                     Error *error);

/* The first at an address. False if no instruction starts there. */
bool operations_find(const Operations *operations, uint64_t address, size_t *index);

/* Whether the next one can run after it. */
bool operation_falls_through(const Operation *operation);

/* The operand is a register or a slot. */
bool operation_writes(const Operation *operation, const Operand *operand);

/* Whether both are one register, or one slot. */
bool operands_are_same(const Operand *a, const Operand *b);

static inline Operand operand_of_register(Register reg)
{
    return (Operand){.kind = OPERAND_REGISTER, .base = reg, .index = REGISTER_NONE};
}

static inline Operand operand_in_memory(Register base, int64_t number)
{
    return (Operand){OPERAND_MEMORY, base, REGISTER_NONE, .scale = 1, .number = number};
}

static inline uint32_t register_bit(Register reg)
{
    return reg < REGISTER_NONE ? 1U << reg : 0;
}

#endif
