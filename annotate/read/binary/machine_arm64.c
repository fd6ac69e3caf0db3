/* arm64's calls, jumps and returns. */
#include "cgprof_format.h"
#include "read/binary/a64.h"

#include <elf.h>

enum {
    CONDITION_ALWAYS = 14, /* and 15 */
    /* A stub is adrp, ldr, add and br. It can also start with bti, and authenticate before br. */
    SHORTEST_STUB_JUMP = 3 * A64_BYTES,
    LONGEST_STUB_JUMP = 5 * A64_BYTES
};

static A64Transfer relative(A64TransferKind kind, Code code, unsigned high, unsigned low)
{
    const int64_t distance = a64_signed_field(a64_word(code), high, low) * A64_BYTES;
    return (A64Transfer){kind, code.address + (uint64_t)distance};
}

A64Transfer a64_transfer(Code code)
{
    const uint32_t word = a64_word(code);
    if ((word & 0x7c000000) == 0x14000000) /* b, bl */
        return relative(a64_field(word, 31, 31) ? A64_CALL : A64_JUMP, code, 25, 0);
    if ((word & 0xff000000) == 0x54000000) /* b.cond */
        return relative(a64_field(word, 3, 0) < CONDITION_ALWAYS ? A64_BRANCH : A64_JUMP, code, 23,
                        5);
    if ((word & 0x7e000000) == 0x34000000) /* cbz, cbnz */
        return relative(A64_BRANCH, code, 23, 5);
    if ((word & 0x7e000000) == 0x36000000) /* tbz, tbnz */
        return relative(A64_BRANCH, code, 18, 5);
    if ((word & 0xfe9f0000) == 0xd61f0000) { /* br, blr, ret, and their forms that authenticate */
        static const A64TransferKind kinds[] = {A64_JUMP, A64_CALL, A64_RETURN, A64_NO_TRANSFER};
        return (A64Transfer){kinds[a64_field(word, 22, 21)], 0};
    }
    return (A64Transfer){A64_NO_TRANSFER, 0};
}

static bool is_return(Code code)
{
    return a64_transfer(code).kind == A64_RETURN;
}

static bool repeats(Code code)
{
    (void)code;
    return false;
}

static uint64_t direct_target(Code code)
{
    const A64Transfer transfer = a64_transfer(code);
    return transfer.kind == A64_BRANCH ? 0 : transfer.target;
}

/* objdump gives the constants among the code as .word. */
static bool is_branch(Code code, const char *text)
{
    const A64Transfer transfer = a64_transfer(code);
    return *text != '.' && transfer.kind == A64_BRANCH &&
           transfer.target != code.address + A64_BYTES;
}

static bool is_stub_jump(uint64_t offset, bool is_last)
{
    return is_last && offset >= SHORTEST_STUB_JUMP && offset <= LONGEST_STUB_JUMP;
}

const Machine machine_arm64 = {
    .architecture = CGPROF_ARCHITECTURE_ARM64,
    .elf_machine = EM_AARCH64,
    .objdump = "aarch64-linux-gnu-objdump",
    .objdump_package = "binutils-aarch64-linux-gnu",
    .longest_instruction = A64_BYTES,
    .is_return = is_return,
    .repeats = repeats,
    .direct_target = direct_target,
    .is_branch = is_branch,
    .is_stub_jump = is_stub_jump,
};
