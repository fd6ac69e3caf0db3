#include "backend/amd64/host/assembler.h"

enum {
    REX = 0x40,
    REX_64_BITS = 8,
    MODE_NO_OFFSET = 0,
    MODE_BYTE_OFFSET = 1,
    MODE_LONG_OFFSET = 2,
    MODE_REGISTER = 3,
    INDEX_FOLLOWS = 4,
    INDEX_TIMES_4 = 2,
    NO_BASE = 5,
    ONLY_RSP_OR_R12 = 0x24,
    ONLY_OFFSET = 0x25
};

static Bool fits_8_bits(Long value)
{
    return value == (Char)value;
}

/* Writes eight bytes whatever the size, so buffers need that much slack. */
static void put(Assembler *code, ULong value, UInt size)
{
    __builtin_memcpy(code->next, &value, sizeof value);
    code->next += size;
}

void assemble_copy(Assembler *code, const UChar *bytes, SizeT size)
{
    VG_(memcpy)(code->next, bytes, size);
    code->next += size;
}

static void put_opcode(Assembler *code, Width width, UChar opcode, UInt reg, HostRegister base)
{
    const UInt prefix = (width == BITS_64 ? REX_64_BITS : 0) | (reg & 8) >> 1 | (base & 8) >> 3;
    if (prefix != 0)
        put(code, REX | prefix, 1);
    put(code, opcode, 1);
}

static void put_operands(Assembler *code, UInt mode, UInt reg, UInt base)
{
    put(code, mode << 6 | (reg & 7) << 3 | (base & 7), 1);
}

static void with_register(Assembler *code, Width width, UChar opcode, UInt extension,
                          HostRegister reg)
{
    put_opcode(code, width, opcode, extension, reg);
    put_operands(code, MODE_REGISTER, extension, reg);
}

static void with_memory(Assembler *code, Width width, UChar opcode, UInt reg, MemoryOperand operand)
{
    put_opcode(code, width, opcode, reg, operand.base);
    if (operand.base == HOST_NONE) {
        put_operands(code, MODE_NO_OFFSET, reg, INDEX_FOLLOWS);
        put(code, ONLY_OFFSET, 1);
        put(code, operand.offset, 4);
        return;
    }
    const UInt mode = operand.offset == 0 && (operand.base & 7) != HOST_RBP ? MODE_NO_OFFSET
                      : fits_8_bits(operand.offset)                         ? MODE_BYTE_OFFSET
                                                                            : MODE_LONG_OFFSET;
    put_operands(code, mode, reg, operand.base);
    if ((operand.base & 7) == INDEX_FOLLOWS)
        put(code, ONLY_RSP_OR_R12, 1);
    put(code, operand.offset, mode == MODE_LONG_OFFSET ? 4 : mode);
}

void assemble(Assembler *code, MemoryOperation operation, Width width, HostRegister reg,
              MemoryOperand operand)
{
    with_memory(code, width, operation, reg, operand);
}

void assemble_on_memory(Assembler *code, ConstantOperation operation, MemoryOperand operand,
                        Int constant)
{
    with_memory(code, BITS_64, fits_8_bits(constant) ? 0x83 : 0x81, operation, operand);
    put(code, constant, fits_8_bits(constant) ? 1 : 4);
}

void assemble_on_register(Assembler *code, ConstantOperation operation, Width width,
                          HostRegister reg, Int constant)
{
    if (reg == HOST_RAX && !fits_8_bits(constant))
        put_opcode(code, width, operation << 3 | 5, 0, reg);
    else
        with_register(code, width, fits_8_bits(constant) ? 0x83 : 0x81, operation, reg);
    put(code, constant, fits_8_bits(constant) ? 1 : 4);
}

void assemble_set_register(Assembler *code, HostRegister reg, ULong constant)
{
    const Bool is_short = constant == (UInt)constant;
    put_opcode(code, is_short ? BITS_32 : BITS_64, 0xb8 | (reg & 7), 0, reg);
    put(code, constant, is_short ? 4 : 8);
}

void assemble_set(Assembler *code, Width width, MemoryOperand operand, Int constant)
{
    with_memory(code, width, 0xc7, 0, operand);
    put(code, constant, 4);
}

void assemble_set_word(Assembler *code, MemoryOperand operand, Long constant)
{
    if (fits_32_bits(constant)) {
        assemble_set(code, BITS_64, operand, (Int)constant);
    } else {
        assemble_set_register(code, HOST_RCX, constant);
        assemble(code, MEMORY_STORE, BITS_64, HOST_RCX, operand);
    }
}

void assemble_increment(Assembler *code, MemoryOperand operand)
{
    with_memory(code, BITS_64, 0xff, 0, operand);
}

void assemble_decrement_32(Assembler *code, MemoryOperand operand)
{
    with_memory(code, BITS_32, 0xff, 1, operand);
}

void assemble_product(Assembler *code, HostRegister to, HostRegister from, Char factor)
{
    with_register(code, BITS_64, 0x6b, to, from);
    put(code, (UChar)factor, 1);
}

void assemble_product_32(Assembler *code, HostRegister to, HostRegister from, Int factor)
{
    with_register(code, BITS_32, 0x69, to, from);
    put(code, factor, 4);
}

void assemble_load_element_32(Assembler *code, HostRegister reg, Int array)
{
    tl_assert((UInt)reg < 8 &&
              (UInt)reg != INDEX_FOLLOWS); /* it has no REX prefix, and rsp is no index */
    put(code, MEMORY_LOAD, 1);
    put_operands(code, MODE_NO_OFFSET, reg, INDEX_FOLLOWS);
    put_operands(code, INDEX_TIMES_4, reg, NO_BASE);
    put(code, array, 4);
}

void assemble_shift_right_32(Assembler *code, HostRegister reg, UChar bits)
{
    with_register(code, BITS_32, 0xc1, 5, reg);
    put(code, bits, 1);
}

void assemble_call(Assembler *code, MemoryOperand operand)
{
    with_memory(code, BITS_32, 0xff, 2, operand);
}

void assemble_jump(Assembler *code, MemoryOperand operand)
{
    with_memory(code, BITS_32, 0xff, 4, operand);
}

void assemble_pop(Assembler *code, MemoryOperand operand)
{
    with_memory(code, BITS_32, 0x8f, 0, operand);
}

void assemble_return_if_equal(Assembler *code, MemoryOperand operand)
{
    put(code, 0x70 | IF_UNEQUAL, 1);
    UChar *distance = code->next++;
    with_memory(code, BITS_32, 0xff, 6, operand); /* push */
    put(code, 0xc3, 1);
    *distance = code->next - (distance + 1);
}

void assemble_jump_back(Assembler *code, Condition condition, const UChar *target)
{
    const Long distance = target - (code->next + 2);
    if (!fits_8_bits(distance)) {
        assemble_aim(assemble_jump_ahead(code, condition), target);
        return;
    }
    put(code, condition == ALWAYS ? 0xeb : 0x70 | condition, 1);
    put(code, distance, 1);
}

UChar *assemble_jump_ahead(Assembler *code, Condition condition)
{
    if (condition != ALWAYS)
        put(code, 0x0f, 1);
    put(code, condition == ALWAYS ? 0xe9 : 0x80 | condition, 1);
    put(code, 0, 4);
    return code->next;
}

UChar *assemble_call_ahead(Assembler *code)
{
    put(code, 0xe8, 1);
    put(code, 0, 4);
    return code->next;
}

void assemble_aim(UChar *jump_end, const UChar *target)
{
    const Int distance = (Int)(target - jump_end);
    __builtin_memcpy(jump_end - sizeof distance, &distance, sizeof distance);
}
