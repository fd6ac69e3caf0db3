/* Chooses a machine by the start of an ELF header, which is the same in all classes. */
#include "read/binary/machine.h"

#include "base/memory.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const char *name_of(unsigned elf_machine)
{
    static const struct {
        unsigned elf_machine;
        const char *name;
    } names[] = {{EM_386, "32-bit x86"}, {EM_X86_64, "x32"},
                 {EM_ARM, "32-bit Arm"}, {EM_AARCH64, "big-endian or ILP32 arm64"},
                 {EM_PPC, "PowerPC"},    {EM_PPC64, "64-bit PowerPC"},
                 {EM_S390, "s390"},      {EM_MIPS, "MIPS"},
                 {EM_RISCV, "RISC-V"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].elf_machine == elf_machine)
            return names[i].name;
    return "another processor";
}

static bool read_header(const char *path, uint8_t *header, size_t size, Error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return FAIL(error, "%s: %s", path, strerror(errno));
    const bool is_whole = read(descriptor, header, size) == (ssize_t)size;
    close(descriptor);
    return (is_whole && memcmp(header, ELFMAG, SELFMAG) == 0) ||
           FAIL(error, "%s: this is not an ELF file", path);
}

const Machine *machine_of_file(const char *path, Error *error)
{
    static const Machine *const machines[] = {&machine_amd64, &machine_arm64};
    uint8_t header[offsetof(Elf64_Ehdr, e_version)];
    if (!read_header(path, header, sizeof header, error))
        return NULL;
    const bool is_little = header[EI_DATA] == ELFDATA2LSB;
    const uint8_t *field = header + offsetof(Elf64_Ehdr, e_machine);
    const unsigned elf_machine = (unsigned)field[is_little] << 8 | field[!is_little];
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        if (machines[i]->elf_machine == elf_machine && is_little && header[EI_CLASS] == ELFCLASS64)
            return machines[i];
    error_set(error, "%s: it is for %s (ELF machine %u), and cgprof decodes only %s and %s", path,
              name_of(elf_machine), elf_machine, machine_amd64.architecture,
              machine_arm64.architecture);
    return NULL;
}
