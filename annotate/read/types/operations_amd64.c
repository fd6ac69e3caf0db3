/* x86-64, from objdump's AT&T syntax. What it does not know writes its last operand, and so ends a
 * trail. */
#include "read/types/operations.h"

#include "base/text.h"
#include "read/binary/disassembly.h"
#include "read/input/scan.h"

#include <fnmatch.h>
#include <stdlib.h>

enum {
    REGISTER_RAX,
    REGISTER_RDX,
    REGISTER_RCX,
    REGISTER_RSI = 4,
    REGISTER_RDI,
    REGISTER_RBP,
    REGISTER_RSP,
    REGISTER_COUNT = 16
};

#define BIT(name) (1U << REGISTER_##name)
#define CALLER_SAVED (BIT(RAX) | BIT(RDX) | BIT(RCX) | BIT(RSI) | BIT(RDI) | 0xf00U)

/* The whole register first, then its parts. */
static const char *const register_names[REGISTER_COUNT] = {
    " rax eax ax al ah ",   " rdx edx dx dl dh ",   " rcx ecx cx cl ch ",   " rbx ebx bx bl bh ",
    " rsi esi si sil ",     " rdi edi di dil ",     " rbp ebp bp bpl ",     " rsp esp sp spl ",
    " r8 r8d r8w r8b ",     " r9 r9d r9w r9b ",     " r10 r10d r10w r10b ", " r11 r11d r11w r11b ",
    " r12 r12d r12w r12b ", " r13 r13d r13w r13b ", " r14 r14d r14w r14b ", " r15 r15d r15w r15b "};

static const struct {
    const char *pattern;
    OperationKind kind;
    uint32_t written; /* beside its operands */
} mnemonics[] = {
    {"@(mov|movq|cmov*)", OPERATION_MOVE, 0},
    {"lea", OPERATION_ADDRESS, 0},
    {"add?(q)", OPERATION_ADD, 0},
    {"sub?(q)", OPERATION_SUBTRACT, 0},
    {"call?(q)", OPERATION_CALL, CALLER_SAVED},
    {"jmp?(q)", OPERATION_JUMP, 0},
    {"j*", OPERATION_BRANCH, 0},
    {"ret?(q)", OPERATION_RETURN, 0},
    {"@(ud2|hlt|int3)", OPERATION_TRAP, 0},
    {"@(cmp?([bwlq])|test*|push*|bt?([wlq])|nop*)", OPERATION_COMPARE, 0},
    {"@(?(i)div?([bwlq])|mul?([bwlq])|cmpxchg*|cltq|cwtl|rdtsc)", OPERATION_OTHER,
     BIT(RAX) | BIT(RDX)},
    {"@(cqto|cltd)", OPERATION_OTHER, BIT(RDX)},
    {"@(syscall|cpuid|@(stos|movs|scas|cmps)?([bwlq]))", OPERATION_OTHER, CALLER_SAVED},
};

/* Steps over a name such as %eax. */
static Register take_register(const char **text, bool *is_whole)
{
    char word[16];
    *is_whole = false;
    if (!scan_prefix(text, "%"))
        return REGISTER_NONE;
    const size_t length = strcspn(*text, ",): ");
    snprintf(word, sizeof word, " %.*s ", (int)length, *text);
    *text += length;
    for (size_t reg = 0; reg < REGISTER_COUNT; reg++) {
        const char *found = strstr(register_names[reg], word);
        *is_whole = found == register_names[reg];
        if (found != NULL)
            return (Register)reg;
    }
    return REGISTER_NONE;
}

static int64_t take_number(const char **text)
{
    const bool negative = scan_prefix(text, "-");
    uint64_t number = 0;
    scan_number(text, &number);
    return (int64_t)(negative ? 0 - number : number);
}

static Operand parse_memory(const char *text)
{
    Operand operand = operand_in_memory(REGISTER_NONE, take_number(&text));
    bool is_whole;
    if (scan_prefix(&text, "(%rip)")) {
        const char *comment = strchr(text, '#');
        operand.number = comment != NULL ? (int64_t)strtoull(comment + 1, NULL, 16) : 0;
    } else if (scan_prefix(&text, "(")) {
        operand.base = take_register(&text, &is_whole);
        if (scan_prefix(&text, ","))
            operand.index = take_register(&text, &is_whole);
        if (scan_prefix(&text, ","))
            operand.scale = (uint32_t)take_number(&text);
    }
    return operand;
}

/* A part of a register is an OPERAND_OTHER with that base. */
static Operand parse_operand(const char *text)
{
    Operand operand = {.base = REGISTER_NONE, .index = REGISTER_NONE};
    scan_prefix(&text, "*");
    if (scan_prefix(&text, "$")) {
        operand.kind = OPERAND_CONSTANT;
        operand.number = take_number(&text);
    } else if (*text == '%') {
        bool is_whole;
        operand.base = take_register(&text, &is_whole);
        operand.kind = is_whole ? OPERAND_REGISTER : OPERAND_OTHER;
    } else if (*text != '\0') {
        operand = parse_memory(text);
    }
    return operand;
}

/* Of three or more, a memory operand is the source. */
static void parse_operands(Operation *operation, const char *text)
{
    operation->source = parse_operand("");
    operation->target = parse_operand(text);
    for (bool in_brackets = false; !ends_field(*text); text++) {
        in_brackets = *text == '(' || (in_brackets && *text != ')');
        if (*text != ',' || in_brackets)
            continue;
        if (operation->source.kind != OPERAND_MEMORY)
            operation->source = operation->target;
        operation->target = parse_operand(text + 1);
    }
}

static void add_operation(void *context, uint64_t address, const char *text, bool is_name)
{
    if (is_name)
        return;
    char mnemonic[24];
    do {
        const size_t length = strcspn(text, " ");
        snprintf(mnemonic, sizeof mnemonic, "%.*s", (int)length, text);
        text = skip_blanks(text + length);
    } while (fnmatch("@(lock|rep*|notrack|bnd|addr32|data16|[cd]s)", mnemonic, FNM_EXTMATCH) == 0);
    Operation operation = {.address = address};
    for (size_t i = 0; i < COUNT_OF(mnemonics); i++) {
        if (fnmatch(mnemonics[i].pattern, mnemonic, FNM_EXTMATCH) == 0) {
            operation.kind = mnemonics[i].kind;
            operation.written = mnemonics[i].written;
            break;
        }
    }
    const bool transfers = operation.kind >= OPERATION_CALL;
    if (transfers && *text != '*')
        operation.destination = strtoull(text, NULL, 16);
    parse_operands(&operation, operation.destination != 0 ? "" : text);
    if (!transfers && operation.kind != OPERATION_COMPARE &&
        operation.target.kind != OPERAND_MEMORY)
        operation.written |= register_bit(operation.target.base);
    if ((text_starts_with(mnemonic, "xchg") || text_starts_with(mnemonic, "xadd")) &&
        operation.source.kind != OPERAND_MEMORY)
        operation.written |= register_bit(operation.source.base);
    ARRAY_PUSH(*(Operations *)context, operation);
}

static bool decode(Operations *operations, const Binary *binary, const BinaryFunction *function,
                   Error *error)
{
    return disassembly_visit(binary->path, function->address, function->end - 1, add_operation,
                             operations, error);
}

const Decoder decoder_amd64 = {decode, .stack = REGISTER_RSP, .frame = REGISTER_RBP,
                               .result = REGISTER_RAX, .first_argument = REGISTER_RDI};
