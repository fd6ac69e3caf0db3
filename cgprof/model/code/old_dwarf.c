#include "model/code/old_dwarf.h"

#include "base/memory.h"

enum {
    UNIT_SKELETON = 4,
    FORM_LINE_STRP = 0x1f,
    FORM_STRX1 = 0x25,
    FORM_STRX4 = 0x28
};

typedef struct __attribute__((packed)) {
    UInt length;
    UShort version;
    UChar type, address_size;
    UInt abbreviations;
} UnitHeader;

typedef struct __attribute__((packed)) {
    UInt length;
    UShort version;
    UChar sizes[2];
    UInt header_length;
    UChar parameters[5];
    UChar opcode_count;
    UChar opcode_lengths[12];
    UChar folder_field_count, folder_field, folder_form, folder_count;
    UInt first_folder;
} LineHeader;

typedef struct __attribute__((packed)) {
    UnitHeader header;
    UChar abbreviation;
    UInt line_table, folder;
} MadeUpUnit;

/* Number 1 is a compile_unit with stmt_list as sec_offset and comp_dir as line_strp. */
static const UChar made_up_abbreviations[] = {1,    0x11,           0, 0x10, 0x17,
                                              0x1b, FORM_LINE_STRP, 0, 0,    0};

/* Bytes past the end of the section are 0. */
static void read_at(void *to, SizeT size, DebugSlice section, ULong offset)
{
    VG_(memset)(to, 0, size);
    if (offset < section.size)
        vgModuleLocal_img_get(to, section.image, section.offset + offset,
                              VG_MIN(size, section.size - offset));
}

/* Clang's entry starts with its producer, a string by index. The skeleton of a split unit has a
 * longer header than the core expects. */
static Bool is_misread(const UnitHeader *unit, DebugSlice abbreviations)
{
    struct {
        UChar number, tag, has_children, attribute, form;
    } first;
    read_at(&first, sizeof first, abbreviations, unit->abbreviations);
    return unit->version == 5 &&
           (unit->type == UNIT_SKELETON || (first.form >= FORM_STRX1 && first.form <= FORM_STRX4));
}

#define FOR_EACH_HEADER(header, offset, section)                                                   \
    for (ULong offset = 0;                                                                         \
         read_at(&(header), sizeof(header), section, offset), (header).length != 0;                \
         (offset) += sizeof(header).length + (ULong)(header).length)

static Bool has_misread_unit(DebugSlice units, DebugSlice abbreviations)
{
    UnitHeader unit;
    FOR_EACH_HEADER(unit, offset, units)
    {
        if (is_misread(&unit, abbreviations))
            return True;
    }
    return False;
}

/* The abbreviations, and then a unit for each version 5 line table. The core's images are files. */
static DebugSlice make_up_units(DebugSlice lines)
{
    const SysRes file = valgrind_syscall(__NR_memfd_create, (UWord) "cgprof", 0, 0);
    if (sr_isError(file))
        return (DebugSlice){0};
    const Int fd = (Int)sr_Res(file);
    DebugSlice units = {.offset = sizeof made_up_abbreviations};
    VG_(write)(fd, made_up_abbreviations, sizeof made_up_abbreviations);
    LineHeader table;
    FOR_EACH_HEADER(table, offset, lines)
    {
        const MadeUpUnit unit = {{sizeof unit - sizeof unit.header.length, 5, 1, sizeof(Addr), 0},
                                 1,
                                 offset,
                                 table.first_folder};
        if (table.version == 5 && table.folder_form == FORM_LINE_STRP &&
            VG_(write)(fd, &unit, sizeof unit) == sizeof unit)
            units.size += sizeof unit;
    }
    HChar path[sizeof "/proc/self/fd/2147483647"];
    VG_(sprintf)(path, "/proc/self/fd/%d", fd);
    units.image = vgModuleLocal_img_from_local_file(path);
    VG_(close)(fd);
    return units;
}

void old_dwarf_read_lines(DebugInfo *info, DebugSlice units, DebugSlice types,
                          DebugSlice abbreviations, DebugSlice lines, DebugSlice strings,
                          DebugSlice other_strings, DebugSlice line_strings)
{
    if (!has_misread_unit(units, abbreviations)) {
        __real_vgModuleLocal_read_debuginfo_dwarf3(info, units, types, abbreviations, lines,
                                                   strings, other_strings, line_strings);
        return;
    }
    UnitHeader unit;
    FOR_EACH_HEADER(unit, offset, units)
    {
        const ULong size = VG_MIN(sizeof unit.length + (ULong)unit.length, units.size - offset);
        if (unit.version < 5)
            __real_vgModuleLocal_read_debuginfo_dwarf3(
                info, (DebugSlice){units.image, units.offset + offset, size}, types, abbreviations,
                lines, strings, other_strings, line_strings);
    }
    const DebugSlice made_up = make_up_units(lines);
    if (made_up.image != NULL) {
        __real_vgModuleLocal_read_debuginfo_dwarf3(info, made_up, types,
                                                   (DebugSlice){made_up.image, 0, made_up.offset},
                                                   lines, strings, other_strings, line_strings);
        vgModuleLocal_img_done(made_up.image);
    }
}
