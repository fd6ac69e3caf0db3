/* arm64, from the instructions' bits. What it does not know writes the register in its lowest five,
 * and so ends a trail. The groups are those of the architecture's encoding index. */
#include "read/binary/a64.h"
#include "read/types/operations.h"

enum {
    REGISTER_X0,
    REGISTER_FP = 29,
    REGISTER_SP = 31,          /* in most fields this number is the zero register instead */
    CALLER_SAVED = 0x4007ffff, /* x0 to x18, and the link register */
    EXTEND_FROM_64_BITS = 3,   /* the low bits of uxtx, sxtx and lsl */
    PAGE_BITS = 12             /* of adrp, whatever the system's pages are */
};

typedef struct {
    Operations *operations;
    uint64_t address;
    uint32_t word;
} Instruction;

/* How a load or store treats one register. */
typedef struct {
    bool loads, is_vector;
    bool is_whole; /* all 64 bits */
} Access;

static const Operand no_operand = {.base = REGISTER_NONE, .index = REGISTER_NONE};

static uint32_t field(const Instruction *at, unsigned high, unsigned low)
{
    return a64_field(at->word, high, low);
}

static bool bit(const Instruction *at, unsigned number)
{
    return field(at, number, number) != 0;
}

static bool matches(const Instruction *at, uint32_t mask, uint32_t value)
{
    return (at->word & mask) == value;
}

static Register register_or_sp(const Instruction *at, unsigned low)
{
    return (Register)field(at, low + 4, low);
}

static Register register_or_zero(const Instruction *at, unsigned low)
{
    return register_or_sp(at, low) != REGISTER_SP ? register_or_sp(at, low) : REGISTER_NONE;
}

static Operand whole(Register reg)
{
    return reg != REGISTER_NONE ? operand_of_register(reg) : no_operand;
}

static void emit(const Instruction *at, OperationKind kind, Operand source, Operand target,
                 uint32_t written)
{
    ARRAY_PUSH(*at->operations, ((Operation){at->address, .kind = kind, .source = source,
                                             .target = target, .written = written}));
}

static void define(const Instruction *at, OperationKind kind, Operand source, Register target)
{
    emit(at, kind, source, whole(target), register_bit(target));
}

static void overwrite(const Instruction *at, uint32_t written)
{
    emit(at, OPERATION_OTHER, no_operand, no_operand, written);
}

static Operand indexed(Register base, Register index, uint32_t scale)
{
    return (Operand){OPERAND_MEMORY, base, index, .scale = scale};
}

/* An index that is extended from fewer bits is no pointer. */
static Operand extended(const Instruction *at, uint32_t shift)
{
    return indexed(register_or_sp(at, 5), register_or_zero(at, 16),
                   field(at, 14, 13) == EXTEND_FROM_64_BITS ? 1U << shift : 0);
}

static void decode_integer(const Instruction *at)
{
    const Register result = register_or_zero(at, 0), first = register_or_zero(at, 5),
                   second = register_or_zero(at, 16);
    const Register sum = bit(at, 29) ? result : register_or_sp(at, 0); /* adds has no sp */
    if (matches(at, 0x1f000000, 0x10000000)) {                         /* adr, adrp */
        const unsigned shift = bit(at, 31) ? PAGE_BITS : 0;
        const int64_t distance = a64_signed_field(at->word, 23, 5) * 4 + field(at, 30, 29);
        const uint64_t address = ((at->address >> shift) + (uint64_t)distance) << shift;
        define(at, OPERATION_ANCHOR, operand_in_memory(REGISTER_NONE, (int64_t)address), result);
    } else if (matches(at, 0x9f800000, 0x91000000)) { /* add and sub of a constant, mov of sp */
        const int64_t number = field(at, 21, 10) << (bit(at, 22) ? 12 : 0);
        define(at, OPERATION_ADDRESS,
               operand_in_memory(register_or_sp(at, 5), bit(at, 30) ? -number : number), sum);
    } else if (matches(at, 0xdf200000, 0x8b000000) && first != REGISTER_NONE) { /* add, shifted */
        define(at, OPERATION_ADDRESS, indexed(first, second, field(at, 15, 10) == 0), result);
    } else if (matches(at, 0xdfe00000, 0x8b200000)) { /* add, extended */
        define(at, OPERATION_ADDRESS, extended(at, field(at, 12, 10)), sum);
    } else if ((matches(at, 0xffe08000, 0x9b000000) || matches(at, 0xff608000, 0x9b200000)) &&
               register_or_zero(at, 10) != REGISTER_NONE) { /* madd, smaddl, umaddl */
        define(at, OPERATION_ADDRESS, indexed(register_or_zero(at, 10), second, 0), result);
    } else if (matches(at, 0xffe0ffe0, 0xaa0003e0)) { /* mov */
        define(at, OPERATION_MOVE, whole(second), result);
    } else if (matches(at, 0xffe00c00, 0x9a800000)) { /* csel, of two pointers or one and null */
        define(at, OPERATION_MOVE, whole(first != REGISTER_NONE ? first : second), result);
    } else { /* ccmp and ccmn have flags in the place of a result */
        overwrite(at, matches(at, 0x1fe00000, 0x1a400000) ? 0 : register_bit(result));
    }
}

static void move_data(const Instruction *at, Access access, Register reg, Operand memory)
{
    const Register general = access.is_vector ? REGISTER_NONE : reg;
    const Operand value = access.is_whole ? whole(general) : no_operand;
    if (access.loads)
        emit(at, OPERATION_MOVE, memory, value, register_bit(general));
    else
        emit(at, OPERATION_MOVE, value, memory, 0);
}

static void write_back(const Instruction *at, int64_t distance)
{
    const Register base = register_or_sp(at, 5);
    define(at, OPERATION_ADDRESS, operand_in_memory(base, distance), base);
}

static void decode_pair(const Instruction *at)
{
    const Access access = {bit(at, 22), bit(at, 26), .is_whole = bit(at, 31)};
    const int64_t size = 4 << (access.is_vector ? field(at, 31, 30) : bit(at, 31));
    const int64_t distance = a64_signed_field(at->word, 21, 15) * size;
    const bool writes_back = bit(at, 23), is_post_indexed = writes_back && !bit(at, 24);
    const Register base = register_or_sp(at, 5), first = register_or_zero(at, 0);
    const Operand low = operand_in_memory(base, is_post_indexed ? 0 : distance);
    /* The second half still needs the base that the first replaces. */
    const bool replaces_base = access.loads && !access.is_vector && first == base;
    move_data(at, access, replaces_base ? REGISTER_NONE : first, low);
    move_data(at, access, register_or_zero(at, 10), operand_in_memory(base, low.number + size));
    if (replaces_base)
        move_data(at, access, first, low);
    if (writes_back)
        write_back(at, distance);
}

static void decode_single(const Instruction *at)
{
    const bool is_vector = bit(at, 26), is_whole = field(at, 31, 30) == 3;
    const Access access = {is_vector ? bit(at, 22) : field(at, 23, 22) != 0, is_vector, is_whole};
    const uint32_t shift = is_vector && bit(at, 23) ? 4 : field(at, 31, 30);
    const bool is_prefetch = !is_vector && is_whole && bit(at, 23);
    const Register base = register_or_sp(at, 5),
                   reg = is_prefetch ? REGISTER_NONE : register_or_zero(at, 0);
    if (bit(at, 24)) {
        move_data(at, access, reg, operand_in_memory(base, field(at, 21, 10) << shift));
    } else if (!bit(at, 21)) {
        const int64_t distance = a64_signed_field(at->word, 20, 12);
        const bool writes_back = bit(at, 10), is_post_indexed = writes_back && !bit(at, 11);
        move_data(at, access, reg, operand_in_memory(base, is_post_indexed ? 0 : distance));
        if (writes_back)
            write_back(at, distance);
    } else if (field(at, 11, 10) == 2) {
        move_data(at, access, reg, extended(at, bit(at, 12) ? shift : 0));
    } else { /* ldadd, swp and the other atomics; ldraa has an offset that is not followed */
        emit(at, OPERATION_OTHER, no_operand, bit(at, 10) ? no_operand : operand_in_memory(base, 0),
             register_bit(register_or_zero(at, 0)));
    }
}

/* ldxr, stxr, ldar, stlr and cas, and the pairs of them. */
static void decode_exclusive(const Instruction *at)
{
    const Operand memory = operand_in_memory(register_or_sp(at, 5), 0);
    const Register reg = register_or_zero(at, 0), status = register_or_zero(at, 16);
    const bool loads = bit(at, 22), is_pair = bit(at, 21) && !bit(at, 23);
    if (!bit(at, 21)) {
        move_data(at, (Access){loads, .is_whole = field(at, 31, 30) == 3}, reg, memory);
        if (status != REGISTER_NONE)
            overwrite(at, register_bit(status));
        return;
    }
    uint32_t written = register_bit(status);
    if (is_pair && !bit(at, 31)) /* casp */
        written |= written << 1;
    else if (is_pair && loads)
        written = register_bit(reg) | register_bit(register_or_zero(at, 10));
    emit(at, OPERATION_OTHER, no_operand, memory, written);
}

/* The bytes that ld1 to ld4 and st1 to st4 move. */
static int64_t structure_size(const Instruction *at)
{
    static const uint8_t registers[16] = {
        [0] = 4, [2] = 4, [4] = 3, [6] = 3, [7] = 1, [8] = 2, [10] = 2};
    if (!bit(at, 24))
        return registers[field(at, 15, 12)] << (bit(at, 30) ? 4 : 3);
    const uint32_t lanes = 1 + (field(at, 13, 13) << 1 | field(at, 21, 21)),
                   kind = field(at, 15, 14);
    return lanes << (kind == 3 ? field(at, 11, 10) : kind == 2 ? kind + field(at, 10, 10) : kind);
}

static void decode_structure(const Instruction *at)
{
    const Register base = register_or_sp(at, 5), step = register_or_zero(at, 16);
    move_data(at, (Access){bit(at, 22), .is_vector = true}, REGISTER_NONE,
              operand_in_memory(base, 0));
    if (bit(at, 23) && step == REGISTER_NONE)
        write_back(at, structure_size(at));
    else if (bit(at, 23))
        define(at, OPERATION_ADDRESS, indexed(base, step, 0), base);
}

static void decode_memory(const Instruction *at)
{
    if (matches(at, 0x38000000, 0x38000000)) {
        decode_single(at);
    } else if (matches(at, 0x38000000, 0x28000000)) {
        decode_pair(at);
    } else if (matches(at, 0x3f000000, 0x08000000)) {
        decode_exclusive(at);
    } else if (matches(at, 0xbe000000, 0x0c000000)) {
        decode_structure(at);
    } else if (matches(at, 0x3b000000, 0x18000000) && field(at, 31, 30) != 3) { /* a literal */
        const int64_t address =
            (int64_t)at->address + a64_signed_field(at->word, 23, 5) * A64_BYTES;
        move_data(at, (Access){true, bit(at, 26), .is_whole = field(at, 31, 30) == 1},
                  register_or_zero(at, 0), operand_in_memory(REGISTER_NONE, address));
    } else {
        overwrite(at, register_bit(register_or_zero(at, 0)));
    }
}

/* umov and smov, and the conversions and moves from floating point. */
static bool vector_writes_general(const Instruction *at)
{
    const uint32_t opcode = field(at, 18, 16);
    const bool converts =
        matches(at, 0x5f20fc00, 0x1e200000) || matches(at, 0x5f200000, 0x1e000000);
    return matches(at, 0xbfe0ec00, 0x0e002c00) ||
           (converts && opcode != 2 && opcode != 3 && opcode != 7);
}

static void decode_control(const Instruction *at, A64Transfer transfer)
{
    static const OperationKind kinds[] = {[A64_CALL] = OPERATION_CALL,
                                          [A64_BRANCH] = OPERATION_BRANCH,
                                          [A64_JUMP] = OPERATION_JUMP,
                                          [A64_RETURN] = OPERATION_RETURN};
    if (transfer.kind != A64_NO_TRANSFER) {
        emit(at, kinds[transfer.kind], no_operand, no_operand,
             transfer.kind == A64_CALL ? CALLER_SAVED : 0);
        at->operations->items[at->operations->count - 1].destination = transfer.target;
    } else if (matches(at, 0xffe0001f, 0xd4000001)) { /* svc */
        overwrite(at, register_bit(REGISTER_X0));
    } else if (matches(at, 0xffc00000, 0xd5000000)) { /* mrs; hints, barriers, msr and dc */
        overwrite(at, bit(at, 21) ? register_bit(register_or_zero(at, 0)) : 0);
    } else { /* brk, hlt, udf */
        emit(at, OPERATION_TRAP, no_operand, no_operand, 0);
    }
}

static void decode_instruction(Operations *operations, Code code)
{
    const Instruction *at = &(Instruction){operations, code.address, a64_word(code)};
    const uint32_t result = register_bit(register_or_zero(at, 0));
    if (matches(at, 0x1c000000, 0x14000000) || field(at, 31, 16) == 0)
        decode_control(at, a64_transfer(code));
    else if (matches(at, 0x0a000000, 0x08000000))
        decode_memory(at);
    else if (matches(at, 0x1c000000, 0x10000000) || matches(at, 0x0e000000, 0x0a000000))
        decode_integer(at);
    else if (matches(at, 0x0e000000, 0x0e000000))
        overwrite(at, vector_writes_general(at) ? result : 0);
    else
        overwrite(at, result);
}

static bool decode(Operations *operations, const Binary *binary, const BinaryFunction *function,
                   Error *error)
{
    (void)error;
    for (uint64_t address = function->address; address < function->end; address += A64_BYTES) {
        const Code code = binary_code_at(binary, address);
        if (code.size < A64_BYTES)
            break;
        decode_instruction(operations, code);
    }
    return true;
}

const Decoder decoder_arm64 = {decode, .stack = REGISTER_SP, .frame = REGISTER_FP,
                               .result = REGISTER_X0, .first_argument = REGISTER_X0};
