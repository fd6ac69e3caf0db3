/* What the front end must know of a processor's machine code. Every host has all of them, and a
 * binary's ELF header chooses one. */
#ifndef ANNOTATE_READ_BINARY_MACHINE_H
#define ANNOTATE_READ_BINARY_MACHINE_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* An instruction, and what follows it in its section. The size can be 0. */
typedef struct {
    uint64_t address;
    const uint8_t *bytes;
    size_t size;
} Code;

typedef struct {
    const char *architecture; /* as a profile names it */
    uint16_t elf_machine;
    const char *objdump, *objdump_package; /* for a host of another architecture */
    uint32_t longest_instruction;          /* in bytes */

    bool (*is_return)(Code code);
    /* Whether Valgrind runs it as a loop that jumps to itself. */
    bool (*repeats)(Code code);
    /* Where a direct call or an unconditional jump goes, and otherwise 0. */
    uint64_t (*direct_target)(Code code);
    /* Whether it is a conditional jump. One to the next instruction has only one outcome, and does
     * not count. `text` is objdump's. */
    bool (*is_branch)(Code code, const char *text);
    /* Whether a PLT stub has its jump this far from its start. `is_last` if nothing after it ran.
     */
    bool (*is_stub_jump)(uint64_t offset, bool is_last);
} Machine;

extern const Machine machine_amd64, machine_arm64;

/* NULL, with an error that names the processor, if the file is for another one or is not ELF. */
const Machine *machine_of_file(const char *path, Error *error);

#endif
