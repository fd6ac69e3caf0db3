#include "symbolize/units.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <string.h>

enum {
    MAX_NESTING = 999 /* readers of a profile refuse deeper chains */
};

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
        spans_add(&file->spans, &unit.outer, file->units.count);
        ARRAY_PUSH(file->units, unit);
    }
    spans_sort(&file->spans);
    return file;
}

Unit *debug_file_unit(DebugFile *file, Dwarf_Addr address, Span *around)
{
    const Span *span = spans_find(&file->spans, address, around);
    return span != NULL ? &file->units.items[span->index] : NULL;
}

/* Returns whether to go into the entry, whose children then get the value of `inherited`. */
typedef bool Visitor(void *subject, Dwarf_Die *die, uint32_t *inherited);

static void walk(Dwarf_Die *root, Visitor *visit, void *subject)
{
    struct {
        Dwarf_Die die;
        uint32_t inherited;
    } path[MAX_NESTING];
    path[0].inherited = 0;
    for (size_t depth = dwarf_child(root, &path[0].die) == 0; depth > 0;) {
        Dwarf_Die *die = &path[depth - 1].die;
        uint32_t inherited = path[depth - 1].inherited;
        if (visit(subject, die, &inherited) && depth < MAX_NESTING &&
            dwarf_child(die, &path[depth].die) == 0) {
            path[depth++].inherited = inherited;
            continue;
        }
        while (depth > 0 && dwarf_siblingof(&path[depth - 1].die, &path[depth - 1].die) != 0)
            depth--;
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is a Visitor */
static bool note_function(void *subject, Dwarf_Die *die, uint32_t *unused)
{
    (void)unused;
    Unit *unit = subject;
    const int tag = dwarf_tag(die);
    if (tag == DW_TAG_subprogram && spans_add(&unit->spans, die, unit->functions.count))
        ARRAY_PUSH(unit->functions, ((Function){.die = *die}));
    return unit->search == SEARCHED_EVERYWHERE ||
           (unit->search == SEARCHED_NAMESPACES && tag == DW_TAG_namespace);
}

static bool note_copy(void *subject, Dwarf_Die *die, uint32_t *parent)
{
    Function *function = subject;
    const int tag = dwarf_tag(die);
    if (tag == DW_TAG_inlined_subroutine &&
        spans_add(&function->spans, die, function->copies.count)) {
        ARRAY_PUSH(function->copies, ((Copy){*die, *parent, 0}));
        *parent = (uint32_t)function->copies.count;
    }
    return tag != DW_TAG_subprogram;
}

/* What was found before is found again, and the first stays the one that counts. */
static void search_further(Unit *unit)
{
    Dwarf_Die root = {0};
    /* This opens the .dwo file of a split unit. */
    if (dwarf_cu_info(unit->outer.cu, NULL, NULL, NULL, &root, NULL, NULL, NULL) != 0 ||
        root.addr == NULL)
        root = unit->outer;
    unit->search++;
    walk(&root, note_function, unit);
    spans_sort(&unit->spans);
}

Function *unit_function(Unit *unit, Dwarf_Addr address, Span *around)
{
    const Span whole = *around, *span = NULL;
    while ((span = spans_find(&unit->spans, address, around)) == NULL) {
        if (unit->search == SEARCHED_EVERYWHERE)
            return NULL;
        search_further(unit);
        *around = whole;
    }
    Function *function = &unit->functions.items[span->index];
    if (!function->is_read)
        walk(&function->die, note_copy, function);
    function->is_read = true;
    return function;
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
