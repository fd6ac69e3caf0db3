/* What made a binary: the .comment section names compilers, and DWARF may add their flags. */
#include "read/binary/state.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <gelf.h>
#include <string.h>

static void add_comments(Elf *elf, Interner *compilers)
{
    size_t names = 0;
    if (elf_getshdrstrndx(elf, &names) != 0)
        return;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        GElf_Shdr header;
        const char *name =
            gelf_getshdr(section, &header) != NULL ? elf_strptr(elf, names, header.sh_name) : NULL;
        const Elf_Data *data =
            name != NULL && strcmp(name, ".comment") == 0 ? elf_getdata(section, NULL) : NULL;
        for (size_t at = 0; data != NULL && data->d_buf != NULL && at < data->d_size;) {
            const char *text = (const char *)data->d_buf + at;
            const size_t length = strnlen(text, data->d_size - at);
            if (length > 0)
                interner_add(compilers, text, length);
            at += length + 1;
        }
    }
}

/* Such as "GNU C17 12.2.0 -mtune=generic -O2", or "clang LLVM (rustc version 1.63.0)". */
static void add_producer(const char *producer, Interner *compilers, Interner *flags)
{
    const char *first = strstr(producer, " -");
    if (strstr(producer, "rustc") != NULL) /* older ones leave no comment */
        interner_add(compilers, producer,
                     first != NULL ? (size_t)(first - producer) : strlen(producer));
    for (const char *flag = first; flag != NULL; flag = strstr(flag, " -")) {
        const size_t length = strcspn(++flag, " ");
        if (memchr(flag, '/', length) == NULL && strncmp(flag, "-frandom-seed", 13) != 0)
            interner_add(flags, flag, length);
    }
}

void binary_read_producers(const Binary *binary, Interner *compilers, Interner *flags)
{
    const BinaryFiles *files = binary->files;
    add_comments(files->program.elf, compilers);
    Dwarf *dwarf = dwarf_begin_elf(files->debug.elf != NULL ? files->debug.elf : files->program.elf,
                                   DWARF_C_READ, NULL);
    Dwarf_Die die;
    for (Dwarf_CU *unit = NULL;
         dwarf != NULL && dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &die, NULL) == 0;) {
        Dwarf_Attribute attribute;
        const char *producer = dwarf_formstring(dwarf_attr(&die, DW_AT_producer, &attribute));
        if (producer != NULL)
            add_producer(producer, compilers, flags);
    }
    dwarf_end(dwarf);
}
