#include "model/code/elf_file.h"

#include "base/memory.h"

enum {
    MAX_STRINGS_SIZE = 4096
};

/* Of the mappings that hold these bytes of the file, any will do. */
static const void *find_mapped(const ElfFile *file, ULong offset, SizeT size)
{
    Int count = 1;
    Addr *starts = NULL;
    do {
        count = 2 * (count < 0 ? -count : count);
        starts = VG_(realloc)("cgprof.elf", starts, count * sizeof *starts);
    } while ((count = VG_(am_get_segment_starts)(SkFileC, starts, count)) < 0);

    const void *found = NULL;
    for (Int i = 0; found == NULL && i < count; i++) {
        const NSegment *other = VG_(am_find_nsegment)(starts[i]);
        if (other->dev == file->mapping.dev && other->ino == file->mapping.ino &&
            offset >= (ULong)other->offset &&
            offset - other->offset + size <= other->end + 1 - other->start)
            found = client_readable(other->start + (offset - other->offset), size);
    }
    VG_(free)(starts);
    return found;
}

static Bool read_at(const ElfFile *file, ULong offset, void *to, SizeT size)
{
    if (file->fd >= 0)
        return VG_(lseek)(file->fd, (Off64T)offset, VKI_SEEK_SET) >= 0 &&
               VG_(read)(file->fd, to, (Int)size) == (Int)size;
    const void *mapped = find_mapped(file, offset, size);
    if (mapped != NULL)
        VG_(memcpy)(to, mapped, size);
    return mapped != NULL;
}

/* The name may lead to a newer build by now. */
static Int open_mapped_file(const NSegment *mapping)
{
    const HChar *path = VG_(am_get_filename)(mapping);
    struct vg_stat status;
    if (path == NULL || sr_isError(VG_(stat)(path, &status)) || !VKI_S_ISREG(status.mode) ||
        status.dev != mapping->dev || status.ino != mapping->ino)
        return -1;
    return VG_(fd_open)(path, VKI_O_RDONLY, 0);
}

Bool elf_file_open(ElfFile *file, Addr address)
{
    const NSegment *mapping = VG_(am_find_nsegment)(address);
    if (mapping == NULL || mapping->kind != SkFileC)
        return False;
    *file = (ElfFile){.mapping = *mapping, .fd = open_mapped_file(mapping)};
    if (read_at(file, 0, &file->header, sizeof file->header) &&
        VG_(memcmp)(file->header.e_ident, ELFMAG, SELFMAG) == 0)
        return True;
    elf_file_close(file);
    return False;
}

void elf_file_close(const ElfFile *file)
{
    if (file->fd >= 0)
        VG_(close)(file->fd);
}

Bool elf_file_segment(const ElfFile *file, UInt index, Elf64_Phdr *segment)
{
    return index < file->header.e_phnum &&
           read_at(file, file->header.e_phoff + index * sizeof *segment, segment, sizeof *segment);
}

/* Section headers are not loaded, so a deleted file has none. */
static Bool read_section(const ElfFile *file, UInt index, Elf64_Shdr *section)
{
    return file->fd >= 0 && index < file->header.e_shnum &&
           read_at(file, file->header.e_shoff + index * sizeof *section, section, sizeof *section);
}

/* Searches from the end, where the sections that are not loaded lie. */
static Bool find_section(const ElfFile *file, UInt type, const HChar *name, Elf64_Shdr *section)
{
    Elf64_Shdr names;
    HChar found[VG_(strlen)(name) + 1];
    if (!read_section(file, file->header.e_shstrndx, &names))
        return False;
    for (UInt i = file->header.e_shnum; read_section(file, --i, section);) {
        if (section->sh_type == type &&
            read_at(file, names.sh_offset + section->sh_name, found, sizeof found) &&
            VG_(memcmp)(found, name, sizeof found) == 0)
            return True;
    }
    return False;
}

Bool elf_file_has_symbol_table(const ElfFile *file)
{
    Elf64_Shdr section;
    return find_section(file, SHT_SYMTAB, ".symtab", &section);
}

Bool elf_file_has_debug_info(const ElfFile *file)
{
    Elf64_Shdr section;
    return find_section(file, SHT_PROGBITS, ".debug_info", &section);
}

/* Whether one of the first strings in a section matches a glob. */
static Bool section_has_string(const ElfFile *file, const HChar *name, const HChar *glob)
{
    Elf64_Shdr section;
    HChar strings[MAX_STRINGS_SIZE + 1] = "";
    if (!find_section(file, SHT_PROGBITS, name, &section))
        return False;
    const SizeT size = VG_MIN(section.sh_size, MAX_STRINGS_SIZE);
    if (!read_at(file, section.sh_offset, strings, size))
        return False;
    for (const HChar *string = strings; string < strings + size;
         string += VG_(strlen)(string) + 1) {
        if (VG_(string_match)(glob, string))
            return True;
    }
    return False;
}

/* An older rustc leaves no comment. With -g it names its script for GDB. */
Bool elf_file_has_rust_code(const ElfFile *file)
{
    return section_has_string(file, ".comment", "rustc version*") ||
           section_has_string(file, ".debug_gdb_scripts", "*gdb_load_rust_*");
}
