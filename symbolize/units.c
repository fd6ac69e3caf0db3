#include "symbolize/units.h"

#include "base/table.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NESTING = 999 /* readers of a profile refuse deeper chains */
};

/* Linkers move the addresses of code that they drop to 0, 1 or the very end. */
static bool is_dropped(Dwarf_Addr address)
{
    return address <= 1 || address >= (Dwarf_Addr)-2;
}

static bool has_build_id(Dwfl_Module *module, const char *wanted)
{
    const unsigned char *bytes = NULL;
    GElf_Addr address = 0;
    const int size = dwfl_module_build_id(module, &bytes, &address);
    for (int i = 0; i < size && wanted[0] != '-' && wanted[0] != '\0'; i++, wanted += 2) {
        char digits[sizeof "ff"];
        snprintf(digits, sizeof digits, "%02x", bytes[i]);
        if (strncmp(digits, wanted, 2) != 0)
            return false;
    }
    return true;
}

/* libdwfl finds separate debug files, by build id and by .gnu_debuglink. */
static Dwarf *open_dwarf(const char *path, const char *build_id)
{
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_build_id_find_elf,
                                             .find_debuginfo = dwfl_standard_find_debuginfo,
                                             .section_address = dwfl_offline_section_address};
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module =
        session != NULL ? dwfl_report_elf(session, path, path, -1, 0, true) : NULL;
    Dwarf_Addr bias = 0;
    if (module == NULL || dwfl_report_end(session, NULL, NULL) != 0 ||
        !has_build_id(module, build_id))
        return NULL;
    return dwfl_module_getdwarf(module, &bias);
}

static int compare_spans(const void *first, const void *second)
{
    const Span *a = first, *b = second;
    /* Where units share a function, the linker has kept the first one's. That is painted last. */
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(b->index, a->index);
}

DebugFile *debug_file_open(const char *path, const char *build_id)
{
    DebugFile *file = memory_zeroed(1, sizeof *file);
    Dwarf *dwarf = open_dwarf(path, build_id);
    Unit unit = {0};
    uint8_t type = 0;
    for (Dwarf_CU *next = NULL; dwarf != NULL && dwarf_get_units(dwarf, next, &next, NULL, &type,
                                                                 &unit.outer, NULL) == 0;) {
        if (type != DW_UT_compile && type != DW_UT_skeleton)
            continue;
        Span span = {.index = (uint32_t)file->units.count};
        Dwarf_Addr base = 0;
        for (ptrdiff_t at = 0;
             (at = dwarf_ranges(&unit.outer, at, &base, &span.start, &span.end)) > 0;) {
            if (!is_dropped(span.start) && span.start < span.end)
                ARRAY_PUSH(file->spans, span);
        }
        ARRAY_PUSH(file->units, unit);
    }
    if (file->spans.count > 0)
        qsort(file->spans.items, file->spans.count, sizeof(Span), compare_spans);
    return file;
}

size_t debug_file_first_span(const DebugFile *file, Dwarf_Addr address)
{
    size_t low = 0;
    for (size_t high = file->spans.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (file->spans.items[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    while (low > 0 && file->spans.items[low - 1].end > address)
        low--;
    return low;
}

/* Returns the index plus one, or `parent` for a copy that has no code. */
static uint32_t add_copy(Unit *unit, Dwarf_Die *die, uint32_t parent)
{
    const size_t spans_before = unit->spans.count;
    Span span = {.index = (uint32_t)unit->copies.count};
    Dwarf_Addr base = 0;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &span.start, &span.end)) > 0;)
        ARRAY_PUSH(unit->spans, span);
    if (unit->spans.count == spans_before)
        return parent;
    ARRAY_PUSH(unit->copies, ((Copy){*die, parent, 0}));
    return span.index + 1;
}

static bool is_dropped_function(Dwarf_Die *die)
{
    Dwarf_Addr base = 0, start = 0, end = 0;
    return dwarf_ranges(die, 0, &base, &start, &end) > 0 && is_dropped(start);
}

static void read_copies(Unit *unit)
{
    struct {
        Dwarf_Die die;
        uint32_t copy; /* that it lies in */
    } path[MAX_NESTING];
    path[0].copy = 0;
    for (size_t depth = dwarf_child(&unit->inner, &path[0].die) == 0; depth > 0;) {
        Dwarf_Die *die = &path[depth - 1].die;
        const int tag = dwarf_tag(die);
        const uint32_t around = path[depth - 1].copy;
        const uint32_t inside = tag == DW_TAG_inlined_subroutine ? add_copy(unit, die, around)
                                : tag == DW_TAG_subprogram       ? 0
                                                                 : around;
        if (depth < MAX_NESTING && !(tag == DW_TAG_subprogram && is_dropped_function(die)) &&
            dwarf_child(die, &path[depth].die) == 0) {
            path[depth++].copy = inside;
            continue;
        }
        while (depth > 0 && dwarf_siblingof(&path[depth - 1].die, &path[depth - 1].die) != 0)
            depth--;
    }
}

Unit *debug_file_unit(DebugFile *file, const Span *span)
{
    Unit *unit = &file->units.items[span->index];
    if (unit->is_read)
        return unit;
    unit->is_read = true;
    /* This opens the .dwo file of a split unit. */
    if (dwarf_cu_info(unit->outer.cu, NULL, NULL, NULL, &unit->inner, NULL, NULL, NULL) != 0 ||
        unit->inner.addr == NULL)
        unit->inner = unit->outer;
    read_copies(unit);
    return unit;
}

char *unit_path(Unit *unit, const char *name)
{
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(&unit->outer, DW_AT_comp_dir, &attribute));
    const size_t length = folder != NULL ? strlen(folder) : 0;
    if (length == 0 || name[0] == '/' ||
        (strncmp(name, folder, length) == 0 && name[length] == '/'))
        return memory_printf("%s", name);
    return memory_printf("%s/%s", folder, name);
}
