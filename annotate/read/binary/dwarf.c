/* Reads all of a binary's line tables and scopes into arrays by address. libdw's own look-up needs
 * .debug_aranges, which clang does not write. */
#include "read/binary/state.h"
#include "read/input/scan.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdlib.h>
#include <string.h>

enum {
    ATTRIBUTE_DISCRIMINATOR = 0x2136 /* DW_AT_GNU_discriminator */
};

typedef struct ScopeRange {
    uint64_t address, end;
    const BinaryScope *scope;
    size_t order;                  /* a scope comes before those inlined into it */
    const struct ScopeRange *open; /* the last earlier range that had not ended at this one */
} ScopeRange;

typedef struct BinaryDwarf {
    Dwarf *handle;
    Interner paths;
    ARRAY(BinaryScope *) scopes;
    ARRAY(ScopeRange) ranges;
} BinaryDwarf;

typedef struct {
    Binary *binary;
    const char *folder;
    const char *last_name, *last_path;
    uint32_t gcc_version;
    bool is_from_llvm;
} Unit;

/* The linker leaves the entries of code that it dropped, at address 0 or -1. */
static bool is_code(const Binary *binary, uint64_t address)
{
    return binary_code_at(binary, address).size > 0;
}

static const char *full_path(Unit *unit, const char *name)
{
    if (name == NULL || name[0] == '/' || unit->folder == NULL)
        return name;
    /* libdw has already put the folder before its own files, even if it is a relative one. */
    const size_t length = strlen(unit->folder);
    if (strncmp(name, unit->folder, length) == 0 && name[length] == '/')
        return name;
    if (name != unit->last_name) {
        Interner *paths = &unit->binary->dwarf->paths;
        const StringId path = interner_take(paths, memory_printf("%s/%s", unit->folder, name));
        unit->last_name = name;
        unit->last_path = interner_text(paths, path);
    }
    return unit->last_path;
}

static bool ends_sequence(Dwarf_Lines *lines, size_t index)
{
    bool ends = false;
    dwarf_lineendsequence(dwarf_onesrcline(lines, index), &ends);
    return ends;
}

static void read_lines(Unit *unit, Dwarf_Die *root)
{
    Dwarf_Lines *lines;
    size_t count;
    if (dwarf_getsrclines(root, &lines, &count) != 0)
        return;
    uint64_t sequence_end = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        Dwarf_Line *line = dwarf_onesrcline(lines, i);
        BinaryLine row = {.file = full_path(unit, dwarf_linesrc(line, NULL, NULL))};
        int number = 0;
        dwarf_lineaddr(line, &row.address);
        dwarf_lineaddr(dwarf_onesrcline(lines, i + 1), &row.end);
        dwarf_lineno(line, &number);
        dwarf_linediscriminator(line, &row.discriminator);
        dwarf_linebeginstatement(line, &row.is_statement);
        row.line = (uint32_t)number;
        if (ends_sequence(lines, i))
            sequence_end = row.address;
        /* libdw sorts an empty last row after the end of its sequence. */
        else if (row.file != NULL && is_code(unit->binary, row.address) &&
                 (row.address != sequence_end || dwarf_haspc(root, row.address) > 0))
            ARRAY_PUSH(unit->binary->lines, row);
    }
}

static uint32_t number_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &number);
    return (uint32_t)number;
}

static const char *text_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute));
}

/* dwarf_decl_file takes file 0 for none, which it is not in DWARF 5. */
const char *binary_entry_file(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    Dwarf_Die root;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &number) != 0 ||
        dwarf_cu_die(attribute.cu, &root, NULL, NULL, NULL, NULL, NULL, NULL) == NULL ||
        dwarf_getsrcfiles(&root, &files, NULL) != 0)
        return NULL;
    return dwarf_filesrc(files, number, NULL, NULL);
}

static const char *file_of(Unit *unit, Dwarf_Die *entry, unsigned name)
{
    return full_path(unit, binary_entry_file(entry, name));
}

static const char *name_of(Dwarf_Die *entry)
{
    static const unsigned names[] = {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *name = text_of(entry, names[i]);
        if (name != NULL && name[0] != '\0')
            return name;
    }
    return "???";
}

static const BinaryScope *read_scope(Unit *unit, Dwarf_Die *entry, const BinaryScope *caller)
{
    BinaryDwarf *dwarf = unit->binary->dwarf;
    BinaryScope *scope = memory_zeroed(1, sizeof *scope);
    *scope = (BinaryScope){.caller = caller,
                           .name = name_of(entry),
                           .file = file_of(unit, entry, DW_AT_decl_file),
                           .call_file = file_of(unit, entry, DW_AT_call_file),
                           .first_line = number_of(entry, DW_AT_decl_line),
                           .call_line = number_of(entry, DW_AT_call_line),
                           .call_discriminator = number_of(entry, ATTRIBUTE_DISCRIMINATOR),
                           .gcc_version = unit->gcc_version,
                           .is_from_llvm = unit->is_from_llvm,
                           .entry = entry->addr};
    ARRAY_PUSH(dwarf->scopes, scope);
    ScopeRange range = {.scope = scope, .order = dwarf->scopes.count};
    Dwarf_Addr base;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &range.address, &range.end)) > 0;)
        if (range.address < range.end && is_code(unit->binary, range.address))
            ARRAY_PUSH(dwarf->ranges, range);
    return scope;
}

typedef struct {
    Dwarf_Die entry;
    const BinaryScope *around;
} Pending;

/* From a text such as "GNU C++17 15.2.0 -O2". */
static uint32_t gcc_version_of(const char *producer)
{
    const char *version =
        producer != NULL && scan_prefix(&producer, "GNU ") ? strchr(producer, ' ') : NULL;
    return version != NULL ? (uint32_t)strtoul(version, NULL, 10) : 0;
}

static void read_scopes(Unit *unit, Dwarf_Die *root)
{
    const char *producer = text_of(root, DW_AT_producer);
    unit->is_from_llvm = producer != NULL && strstr(producer, "clang") != NULL;
    unit->gcc_version = gcc_version_of(producer);
    ARRAY(Pending) stack = {0};
    Pending next = {0};
    if (dwarf_child(root, &next.entry) == 0)
        ARRAY_PUSH(stack, next);
    while (stack.count > 0) {
        Pending now = stack.items[--stack.count];
        next.around = now.around;
        if (dwarf_siblingof(&now.entry, &next.entry) == 0)
            ARRAY_PUSH(stack, next);
        const int tag = dwarf_tag(&now.entry);
        if (tag == DW_TAG_inlined_subroutine && now.around != NULL)
            next.around = read_scope(unit, &now.entry, now.around);
        else if (tag == DW_TAG_subprogram)
            next.around =
                dwarf_hasattr(&now.entry, DW_AT_low_pc) || dwarf_hasattr(&now.entry, DW_AT_ranges)
                    ? read_scope(unit, &now.entry, NULL)
                    : NULL;
        if (dwarf_child(&now.entry, &next.entry) == 0)
            ARRAY_PUSH(stack, next);
    }
    free(stack.items);
}

static void read_units(Binary *binary)
{
    Dwarf_Die root, split;
    uint8_t type;
    for (Dwarf_CU *at = NULL;
         dwarf_get_units(binary->dwarf->handle, at, &at, NULL, &type, &root, &split) == 0;) {
        if (type != DW_UT_compile && type != DW_UT_skeleton)
            continue;
        Unit unit = {.binary = binary, .folder = text_of(&root, DW_AT_comp_dir)};
        read_lines(&unit, &root);
        read_scopes(&unit, type == DW_UT_skeleton && split.addr != NULL ? &split : &root);
    }
}

static int compare_lines(const void *a, const void *b)
{
    const BinaryLine *left = a, *right = b;
    if (left->address != right->address)
        return COMPARE(left->address, right->address);
    if (left->end != right->end)
        return COMPARE(left->end, right->end);
    if (left->line != right->line)
        return COMPARE(left->line, right->line);
    if (left->discriminator != right->discriminator)
        return COMPARE(left->discriminator, right->discriminator);
    if (left->is_statement != right->is_statement)
        return COMPARE(left->is_statement, right->is_statement);
    return strcmp(left->file, right->file);
}

static int compare_ranges(const void *a, const void *b)
{
    const ScopeRange *left = a, *right = b;
    if (left->address != right->address)
        return COMPARE(left->address, right->address);
    return left->order != right->order ? COMPARE(left->order, right->order)
                                       : COMPARE(left->end, right->end);
}

static const ScopeRange *open_at(const ScopeRange *range, uint64_t address)
{
    while (range != NULL && range->end <= address)
        range = range->open;
    return range;
}

static void index_ranges(ScopeRange *ranges, size_t count)
{
    if (count > 0)
        qsort(ranges, count, sizeof *ranges, compare_ranges);
    for (size_t i = 1; i < count; i++)
        ranges[i].open = open_at(&ranges[i - 1], ranges[i].address);
}

bool binary_read_dwarf(Binary *binary, Error *error)
{
    const BinaryFiles *files = binary->files;
    BinaryDwarf *dwarf = binary->dwarf = memory_zeroed(1, sizeof *dwarf);
    dwarf->handle = dwarf_begin_elf(
        files->debug.elf != NULL ? files->debug.elf : files->program.elf, DWARF_C_READ, NULL);
    if (dwarf->handle != NULL)
        read_units(binary);
    if (binary->lines.count == 0)
        return FAIL(error, "%s: it has no debug information. Build it with -g.", binary->path);
    qsort(binary->lines.items, binary->lines.count, sizeof(BinaryLine), compare_lines);
    index_ranges(dwarf->ranges.items, dwarf->ranges.count);
    return true;
}

Dwarf *binary_dwarf_handle(const Binary *binary)
{
    return binary->dwarf->handle;
}

void binary_free_dwarf(Binary *binary)
{
    BinaryDwarf *dwarf = binary->dwarf;
    if (dwarf == NULL)
        return;
    for (size_t i = 0; i < dwarf->scopes.count; i++)
        free(dwarf->scopes.items[i]);
    free(dwarf->scopes.items);
    free(dwarf->ranges.items);
    interner_free(&dwarf->paths);
    dwarf_end(dwarf->handle);
    free(dwarf);
    free(binary->lines.items);
}

const BinaryLine *binary_line_at(const Binary *binary, uint64_t address)
{
    const size_t count = COUNT_UP_TO(binary->lines, address);
    const BinaryLine *line = count > 0 ? &binary->lines.items[count - 1] : NULL;
    return line != NULL && address < line->end ? line : NULL;
}

const BinaryScope *binary_scope_at(const Binary *binary, uint64_t address)
{
    const BinaryDwarf *dwarf = binary->dwarf;
    const size_t count = dwarf != NULL ? COUNT_UP_TO(dwarf->ranges, address) : 0;
    const ScopeRange *range = count > 0 ? open_at(&dwarf->ranges.items[count - 1], address) : NULL;
    return range != NULL ? range->scope : NULL;
}

const BinaryScope *binary_outer_scope_at(const Binary *binary, uint64_t address)
{
    const BinaryScope *scope = binary_scope_at(binary, address);
    while (scope != NULL && scope->caller != NULL)
        scope = scope->caller;
    return scope;
}
