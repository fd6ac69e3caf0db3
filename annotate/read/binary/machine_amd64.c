/* The few x86-64 encodings that matter to coverage and feedback. */
#include "cgprof_format.h"
#include "read/binary/machine.h"
#include "read/input/scan.h"

#include <elf.h>
#include <endian.h>
#include <string.h>

enum {
    OPCODE_RETURN = 0xc3,
    OPCODE_CALL = 0xe8,
    OPCODE_JUMP = 0xe9,
    LANDING_PAD_BYTES = 4 /* endbr64 */
};

static bool is_return(Code code)
{
    return code.size > 0 && *code.bytes == OPCODE_RETURN;
}

static bool is_string_instruction(Code code)
{
    static const char prefixes[] = "\xf2\xf3\x26\x2e\x36\x3e\x64\x65\x66\x67";
    static const char opcodes[] = "\xa4\xa5\xa6\xa7\xaa\xab\xac\xad\xae\xaf";
    size_t at = 0;
    while (at < code.size &&
           (memchr(prefixes, code.bytes[at], sizeof prefixes - 1) || code.bytes[at] >> 4 == 4))
        at++;
    return at < code.size && memchr(opcodes, code.bytes[at], sizeof opcodes - 1) != NULL;
}

static uint64_t direct_target(Code code)
{
    uint32_t distance;
    if (code.size <= sizeof distance || (*code.bytes != OPCODE_CALL && *code.bytes != OPCODE_JUMP))
        return 0;
    memcpy(&distance, code.bytes + 1, sizeof distance);
    return code.address + 1 + sizeof distance + (uint64_t)(int32_t)le32toh(distance);
}

static bool is_branch(Code code, const char *text)
{
    scan_prefix(&text, "bnd ");
    if (text[0] == 'j' ? text[1] == 'm' : !scan_prefix(&text, "loop"))
        return false;
    return code.size < 2 || code.bytes[1] != 0;
}

static bool is_stub_jump(uint64_t offset, bool is_last)
{
    return offset == 0 || (offset == LANDING_PAD_BYTES && is_last);
}

const Machine machine_amd64 = {
    .architecture = CGPROF_ARCHITECTURE_X86_64,
    .elf_machine = EM_X86_64,
    .objdump = "x86_64-linux-gnu-objdump",
    .objdump_package = "binutils-x86-64-linux-gnu",
    .longest_instruction = 15,
    .is_return = is_return,
    .repeats = is_string_instruction,
    .direct_target = direct_target,
    .is_branch = is_branch,
    .is_stub_jump = is_stub_jump,
};
