/* The arm64 decoder of read/types, on any host. The words are those that GNU as gives. */
#include "read/types/operations.h"

#include <endian.h>
#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum {
    ADDRESS = 0x10010
};

static const struct {
    uint32_t word;
    const char *assembly, *expected;
} cases[] = {
    {0xb0000001, "adrp x1, .+4096", "anchor [+69632] x1 !2"},
    {0x70ffffc1, "adr x1, .-5", "anchor [+65547] x1 !2"},
    {0x91400c20, "add x0, x1, #3, lsl #12", "address [x1+12288] x0 !1"},
    {0xd10063a0, "sub x0, x29, #24", "address slot[x29-24] x0 !1"},
    {0xd10083ff, "sub sp, sp, #32", "address slot[x31-32] x31 !80000000"},
    {0xf100103f, "cmp x1, #4", "address [x1-4]"},
    {0x11000420, "add w0, w1, #1", "other !1"},
    {0x8b020020, "add x0, x1, x2", "address [x1+x2+0] x0 !1"},
    {0x8b020c20, "add x0, x1, x2, lsl #3", "address [x1+0] x0 !1"},
    {0x8b22c020, "add x0, x1, w2, sxtw", "address [x1+0] x0 !1"},
    {0xcb020020, "sub x0, x1, x2", "other !1"},
    {0x9b020c20, "madd x0, x1, x2, x3", "address [x3+0] x0 !1"},
    {0x9ba20c20, "umaddl x0, w1, w2, x3", "address [x3+0] x0 !1"},
    {0x9b027c20, "mul x0, x1, x2", "other !1"},
    {0xaa0103e4, "mov x4, x1", "move x1 x4 !10"},
    {0x9a8203e0, "csel x0, xzr, x2, eq", "move x2 x0 !1"},
    {0xfa401824, "ccmp x1, #0, #4, ne", "other"},
    {0xf9400820, "ldr x0, [x1, #16]", "move [x1+16] x0 !1"},
    {0xb9801020, "ldrsw x0, [x1, #16]", "move [x1+16] !1"},
    {0x3dc00820, "ldr q0, [x1, #32]", "move [x1+32]"},
    {0xfc626820, "ldr d0, [x1, x2]", "move [x1+x2+0]"},
    {0xf8627820, "ldr x0, [x1, x2, lsl #3]", "move [x1+0] x0 !1"},
    {0xf85f83a0, "ldur x0, [x29, #-8]", "move slot[x29-8] x0 !1"},
    {0xf85f8420, "ldr x0, [x1], #-8", "move [x1+0] x0 !1; address [x1-8] x1 !2"},
    {0xf8008c20, "str x0, [x1, #8]!", "move x0 [x1+8]; address [x1+8] x1 !2"},
    {0xf90003ff, "str xzr, [sp]", "move slot[x31+0]"},
    {0x58000040, "ldr x0, .+8", "move [+65560] x0 !1"},
    {0xf9800020, "prfm pldl1keep, [x1]", "move [x1+0]"},
    {0xa9400c00, "ldp x0, x3, [x0]", "move [x0+0]; move [x0+8] x3 !8; move [x0+0] x0 !1"},
    {0xa93f0440, "stp x0, x1, [x2, #-16]", "move x0 [x2-16]; move x1 [x2-8]"},
    {0xacc10440, "ldp q0, q1, [x2], #32", "move [x2+0]; move [x2+16]; address [x2+32] x2 !4"},
    {0x69410440, "ldpsw x0, x1, [x2, #8]", "move [x2+8] !1; move [x2+12] !2"},
    {0x4cdf0820, "ld4 {v0.4s-v3.4s}, [x1], #64", "move [x1+0]; address [x1+64] x1 !2"},
    {0x4dff8420, "ld2 {v0.d, v1.d}[1], [x1], #16", "move [x1+0]; address [x1+16] x1 !2"},
    {0x4ddfc820, "ld1r {v0.4s}, [x1], #4", "move [x1+0]; address [x1+4] x1 !2"},
    {0xc8dffc20, "ldar x0, [x1]", "move [x1+0] x0 !1"},
    {0xc802fc20, "stlxr w2, x0, [x1]", "move x0 [x1+0]; other !4"},
    {0xc87f0820, "ldxp x0, x2, [x1]", "other [x1+0] !5"},
    {0xc8e2fc20, "casal x2, x0, [x1]", "other [x1+0] !4"},
    {0x48227c24, "casp x2, x3, x4, x5, [x1]", "other [x1+0] !c"},
    {0xf8220020, "ldadd x2, x0, [x1]", "other [x1+0] !1"},
    {0x1e622820, "fadd d0, d1, d2", "other"},
    {0x9e620020, "scvtf d0, x1", "other"},
    {0x9e780002, "fcvtzs x2, d0", "other !4"},
    {0x9e660002, "fmov x2, d0", "other !4"},
    {0x0e033c02, "umov w2, v0.b[1]", "other !4"},
    {0xd53bd042, "mrs x2, tpidr_el0", "other !4"},
    {0xd50b7422, "dc zva, x2", "other"},
    {0xd4000001, "svc #0", "other !1"},
    {0x97fffffe, "bl .-8", "call -8 !4007ffff"},
    {0xd63f0060, "blr x3", "call !4007ffff"},
    {0x54000061, "b.ne .+12", "branch +12"},
    {0xb647ffe0, "tbz x0, #40, .-4", "branch -4"},
    {0xb5000040, "cbnz x0, .+8", "branch +8"},
    {0xd61f0220, "br x17", "jump"},
    {0xd65f0bff, "retaa", "return"},
    {0xd4200020, "brk #1", "trap"},
};

static void write_operand(FILE *out, const Operand *operand)
{
    if (operand->kind == OPERAND_REGISTER) {
        fprintf(out, " x%d", operand->base);
    } else if (operand->kind == OPERAND_MEMORY) {
        fputs(operand->is_slot ? " slot[" : " [", out);
        if (operand->base != REGISTER_NONE)
            fprintf(out, "x%d", operand->base);
        if (operand->index != REGISTER_NONE && operand->scale == 1)
            fprintf(out, "+x%d", operand->index);
        fprintf(out, "%+" PRId64 "]", operand->number);
    }
}

/* Each operation is its kind, its operands or destination, and the mask of what it writes. */
static char *describe(uint32_t word)
{
    static const char *const kinds[] = {
        [OPERATION_OTHER] = "other",   [OPERATION_MOVE] = "move", [OPERATION_ADDRESS] = "address",
        [OPERATION_ANCHOR] = "anchor", [OPERATION_CALL] = "call", [OPERATION_BRANCH] = "branch",
        [OPERATION_JUMP] = "jump",     [OPERATION_TRAP] = "trap", [OPERATION_RETURN] = "return"};
    word = htole32(word);
    BinarySection section = {ADDRESS, ADDRESS + sizeof word, (const uint8_t *)&word};
    const Binary binary = {.machine = &machine_arm64, .sections = {.items = &section, .count = 1}};
    Operations operations = {0};
    assert_true(operations_read(
        &operations, &binary, &(BinaryFunction){section.address, .end = section.end}, &(Error){0}));
    MemoryStream text;
    FILE *out = memory_stream_open(&text);
    for (size_t i = 0; i < operations.count; i++) {
        const Operation *operation = &operations.items[i];
        fprintf(out, "%s%s", i > 0 ? "; " : "", kinds[operation->kind]);
        write_operand(out, &operation->source);
        write_operand(out, &operation->target);
        if (operation->destination != 0)
            fprintf(out, " %+" PRId64, (int64_t)operation->destination - ADDRESS);
        if (operation->written != 0)
            fprintf(out, " !%" PRIx32, operation->written);
    }
    free(operations.items);
    return memory_stream_close(&text);
}

static void instructions_have_their_effects(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *found = describe(cases[i].word);
        if (strcmp(found, cases[i].expected) != 0)
            fail_msg("%s: expected '%s', got '%s'", cases[i].assembly, cases[i].expected, found);
        free(found);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(instructions_have_their_effects)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
