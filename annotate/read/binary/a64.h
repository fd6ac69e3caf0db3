/* Fields of an arm64 instruction, and the instructions that transfer control. */
#ifndef ANNOTATE_READ_BINARY_A64_H
#define ANNOTATE_READ_BINARY_A64_H

#include "read/binary/machine.h"

#include <endian.h>
#include <string.h>

enum {
    A64_BYTES = 4
};

typedef enum {
    A64_NO_TRANSFER,
    A64_CALL,
    A64_BRANCH, /* conditional */
    A64_JUMP,
    A64_RETURN
} A64TransferKind;

typedef struct {
    A64TransferKind kind;
    uint64_t target; /* 0 if it is in a register */
} A64Transfer;

/* Past the end of the section it is 0, which is udf. */
static inline uint32_t a64_word(Code code)
{
    uint32_t word = 0;
    if (code.size >= sizeof word)
        memcpy(&word, code.bytes, sizeof word);
    return le32toh(word);
}

/* The bits from `high` down to `low`. */
static inline uint32_t a64_field(uint32_t word, unsigned high, unsigned low)
{
    return word >> low & ((2U << (high - low)) - 1);
}

static inline int64_t a64_signed_field(uint32_t word, unsigned high, unsigned low)
{
    const int64_t sign = INT64_C(1) << (high - low);
    return (a64_field(word, high, low) ^ sign) - sign;
}

A64Transfer a64_transfer(Code code);

#endif
