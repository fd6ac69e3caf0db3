/* The assembler against GNU as, byte for byte. Both choose the shortest encoding. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend/amd64/host/assembler.h"
#include "trial.h"

enum {
    SKIPPED = 77,
    REGISTERS = 16,
    HOST_RSP = 4,
    MAX_CODE = 1 << 20,
    MAX_LINES = 1 << 16,
    LONGEST_TEXT = 96
};

static const char *const names[][REGISTERS] = {
    [BITS_32] = {"eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi", "r8d", "r9d", "r10d",
                 "r11d", "r12d", "r13d", "r14d", "r15d"},
    [BITS_64] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9", "r10", "r11",
                 "r12", "r13", "r14", "r15"}};
static const char suffixes[] = {[BITS_32] = 'l', [BITS_64] = 'q'};

/* Both sides of every change in size. */
static const Int numbers[] = {0,    1,   -1,  127,        128,     -128,
                              -129, 255, 256, 0x12345678, INT_MAX, INT_MIN};

static const struct {
    ConstantOperation operation;
    const char *name;
} constant_operations[] = {{CONSTANT_ADD, "add"}, {CONSTANT_AND, "and"}, {CONSTANT_COMPARE, "cmp"}};

static UChar bytes[MAX_CODE];
static Assembler code;

/* What has been assembled, in the words of GNU as. */
static struct {
    char text[LONGEST_TEXT];
    SizeT end;
} lines[MAX_LINES];
static UInt line_count;

static int start(void **state)
{
    (void)state;
    code.next = bytes;
    line_count = 0;
    return 0;
}

/* Describes the bytes since the last call. */
static PRINTF_CHECK(1, 2) void means(const char *format, ...)
{
    assert_true(line_count < MAX_LINES && code.next < bytes + MAX_CODE / 2);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(lines[line_count].text, LONGEST_TEXT, format, arguments);
    va_end(arguments);
    lines[line_count++].end = code.next - bytes;
}

static SizeT run_gnu_as(UChar *output)
{
    FILE *input = tmpfile();
    assert_non_null(input);
    for (UInt i = 0; i < line_count; i++)
        fprintf(input, "%s\n", lines[i].text);
    rewind(input);

    char command[256];
    snprintf(command, sizeof command,
             "o=$(mktemp) && as --64 --fatal-warnings -o \"$o\" /dev/fd/%d && "
             "objcopy -O binary -j .text \"$o\" && cat \"$o\"; s=$?; rm -f \"$o\"; exit $s",
             fileno(input));
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    const SizeT size = fread(output, 1, MAX_CODE, pipe);
    assert_int_equal(pclose(pipe), 0);
    fclose(input);
    return size;
}

static void assert_gnu_as_agrees(void)
{
    static UChar expected[MAX_CODE];
    const SizeT size = run_gnu_as(expected);
    for (SizeT i = 0, begin = 0; i < line_count; begin = lines[i++].end) {
        if (memcmp(bytes + begin, expected + begin, lines[i].end - begin) != 0)
            fail_msg("wrong bytes for: %s", lines[i].text);
    }
    assert_true(size > 0);
    assert_int_equal(code.next - bytes, size);
}

static void for_each_operand(void (*emit)(MemoryOperand operand, const char *text))
{
    for (HostRegister base = 0; base <= HOST_NONE; base++) {
        for (UInt i = 0; i < COUNT_OF(numbers); i++) {
            char text[32];
            if (base != HOST_NONE)
                snprintf(text, sizeof text, "%d(%%%s)", numbers[i], names[BITS_64][base]);
            else
                snprintf(text, sizeof text, "%d", numbers[i]);
            if (base != HOST_NONE || numbers[i] >= 0)
                emit((MemoryOperand){base, numbers[i]}, text);
        }
    }
    assert_gnu_as_agrees();
}

static void emit_with_registers(MemoryOperand operand, const char *text)
{
    static const struct {
        MemoryOperation operation;
        const char *name;
    } loads[] = {{MEMORY_SUBTRACT_FROM, "sub"},
                 {MEMORY_COMPARE, "cmp"},
                 {MEMORY_LOAD, "mov"},
                 {MEMORY_ADDRESS, "lea"}};
    for (HostRegister reg = 0; reg < HOST_NONE; reg++) {
        for (Width width = BITS_32; width <= BITS_64; width++) {
            for (UInt i = 0; i < COUNT_OF(loads); i++) {
                assemble(&code, loads[i].operation, width, reg, operand);
                means("%s %s, %%%s", loads[i].name, text, names[width][reg]);
            }
            assemble(&code, MEMORY_STORE, width, reg, operand);
            means("mov %%%s, %s", names[width][reg], text);
        }
    }
}

static void a_register_and_memory(void **state)
{
    (void)state;
    for_each_operand(emit_with_registers);
}

static void emit_with_constants(MemoryOperand operand, const char *text)
{
    for (UInt n = 0; n < COUNT_OF(numbers); n++) {
        for (UInt i = 0; i < COUNT_OF(constant_operations); i++) {
            assemble_on_memory(&code, constant_operations[i].operation, operand, numbers[n]);
            means("%sq $%d, %s", constant_operations[i].name, numbers[n], text);
        }
        for (Width width = BITS_32; width <= BITS_64; width++) {
            assemble_set(&code, width, operand, numbers[n]);
            means("mov%c $%d, %s", suffixes[width], numbers[n], text);
        }
    }
}

static void a_constant_and_memory(void **state)
{
    (void)state;
    for_each_operand(emit_with_constants);
}

static void emit_alone(MemoryOperand operand, const char *text)
{
    assemble_decrement_32(&code, operand);
    means("decl %s", text);
    assemble_jump(&code, operand);
    means("jmp *%s", text);
    assemble_set_word(&code, operand, INT_MIN);
    means("movq $%d, %s", INT_MIN, text);
    assemble_set_word(&code, operand, UINT_MAX);
    means("mov $%u, %%ecx; mov %%rcx, %s", UINT_MAX, text);
    assemble_increment(&code, operand);
    means("incq %s", text);
    assemble_call(&code, operand);
    means("call *%s", text);
    assemble_pop(&code, operand);
    means("popq %s", text);
    assemble_return_if_equal(&code, operand);
    means("jne 1f; pushq %s; ret; 1:", text);
}

static void memory_alone(void **state)
{
    (void)state;
    for_each_operand(emit_alone);
}

static void emit_on_register(HostRegister reg, Int number)
{
    const char *name = names[BITS_32][reg];
    for (UInt i = 0; i < COUNT_OF(constant_operations); i++) {
        for (Width width = BITS_32; width <= BITS_64; width++) {
            assemble_on_register(&code, constant_operations[i].operation, width, reg, number);
            means("%s $%d, %%%s", constant_operations[i].name, number, names[width][reg]);
        }
    }
    for (HostRegister from = 0; from < HOST_NONE; from++) {
        assemble_product(&code, reg, from, (Char)number);
        means("imul $%d, %%%s, %%%s", (Char)number, names[BITS_64][from], names[BITS_64][reg]);
        /* This factor always has 32 bits. GNU as does the same for a symbol that comes later. */
        assemble_product_32(&code, reg, from, number);
        means("imul $n%u, %%%s, %%%s; n%u = %d", line_count, names[BITS_32][from], name, line_count,
              number);
    }
    /* This form has no prefix for the upper registers, and rsp is never an index. */
    if (reg < REGISTERS / 2 && reg != (HostRegister)HOST_RSP) {
        assemble_load_element_32(&code, reg, number);
        means("mov %d(,%%%s,4), %%%s", number, names[BITS_64][reg], name);
    }
}

static void a_register_and_a_constant(void **state)
{
    (void)state;
    static const ULong constants[] = {0,          INT_MAX,    1ULL << 31, UINT_MAX,
                                      1ULL << 32, 1ULL << 63, ~0ULL};
    for (HostRegister reg = 0; reg < HOST_NONE; reg++) {
        for (UInt i = 0; i < COUNT_OF(numbers); i++)
            emit_on_register(reg, numbers[i]);
        for (UInt i = 0; i < COUNT_OF(constants); i++) {
            const Width width = constants[i] > UINT_MAX ? BITS_64 : BITS_32;
            assemble_set_register(&code, reg, constants[i]);
            means("%s $%llu, %%%s", width == BITS_64 ? "movabs" : "mov", constants[i],
                  names[width][reg]);
        }
        for (UInt bits = 2; bits < 32; bits++) { /* GNU as has a shorter form for 1 */
            assemble_shift_right_32(&code, reg, bits);
            means("shr $%u, %%%s", bits, names[BITS_32][reg]);
        }
    }
    assert_gnu_as_agrees();
}

static void jumps_of_every_distance(void **state)
{
    (void)state;
    static const struct {
        Condition condition;
        const char *name;
    } jumps[] = {{IF_UNEQUAL, "jne"}, {IF_ABOVE, "ja"}, {IF_NEGATIVE, "js"}, {ALWAYS, "jmp"}};
    UChar filler[150];
    memset(filler, 0x90, sizeof filler);
    for (UInt size = 0; size <= sizeof filler; size++) {
        for (UInt i = 0; i < COUNT_OF(jumps); i++) {
            const UChar *target = code.next;
            assemble_copy(&code, filler, size);
            assemble_jump_back(&code, jumps[i].condition, target);
            means("1: .fill %u, 1, 0x90; %s 1b", size, jumps[i].name);

            UChar *jump = assemble_jump_ahead(&code, jumps[i].condition);
            assemble_copy(&code, filler, size);
            assemble_aim(jump, code.next);
            means("{disp32} %s 1f; .fill %u, 1, 0x90; 1:", jumps[i].name, size);
        }
        UChar *call = assemble_call_ahead(&code);
        assemble_copy(&code, filler, size);
        assemble_aim(call, code.next);
        means("call 1f; .fill %u, 1, 0x90; 1:", size);
    }
    assert_gnu_as_agrees();
}

int main(void)
{
    if (system("command -v as >/dev/null && command -v objcopy >/dev/null") != 0) {
        puts("needs as and objcopy");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test_setup(a_register_and_memory, start),
                                       cmocka_unit_test_setup(a_constant_and_memory, start),
                                       cmocka_unit_test_setup(memory_alone, start),
                                       cmocka_unit_test_setup(a_register_and_a_constant, start),
                                       cmocka_unit_test_setup(jumps_of_every_distance, start)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
