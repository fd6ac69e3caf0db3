/* Opens a binary for its types, and indexes its globals, its records and its functions' code. */
#include "read/binary/state.h"
#include "read/types/state.h"

#include <stdlib.h>
#include <string.h>

static void add_global(BinaryTypes *types, Dwarf_Die *variable)
{
    Dwarf_Attribute location, indexed;
    Dwarf_Op *ops;
    size_t count = 0;
    Global global = {.variable = *variable};
    if (dwarf_getlocation(dwarf_attr(variable, DW_AT_location, &location), &ops, &count) != 0 ||
        count != 1 || !entry_type(variable, &global.type))
        return;
    global.address = ops->number;
    if (ops->atom == DW_OP_addr ||
        ((ops->atom == DW_OP_addrx || ops->atom == DW_OP_GNU_addr_index) &&
         dwarf_getlocation_attr(&location, ops, &indexed) == 0 &&
         dwarf_formaddr(&indexed, &global.address) == 0))
        ARRAY_PUSH(types->globals, global);
}

static void add_record(BinaryTypes *types, Dwarf_Die *record)
{
    if (*entry_name(record) == '\0' || dwarf_hasattr(record, DW_AT_declaration))
        return;
    const StringId id = interner_add_text(&types->record_names, entry_name(record));
    if (id.index == types->records.count)
        ARRAY_PUSH(types->records, *record);
    Dwarf_Die *known = &types->records.items[id.index];
    if (known->addr != NULL && dwarf_bytesize(known) != dwarf_bytesize(record))
        *known = (Dwarf_Die){0};
}

static void index_unit(BinaryTypes *types, Dwarf_Die *root)
{
    ARRAY(Dwarf_Die) parents = {0};
    ARRAY_PUSH(parents, *root);
    while (parents.count > 0) {
        Dwarf_Die parent = parents.items[--parents.count], child;
        FOR_EACH_CHILD (child, &parent) {
            if (dwarf_tag(&child) == DW_TAG_variable)
                add_global(types, &child);
            else if (entry_is_record(&child))
                add_record(types, &child);
            if (dwarf_haschildren(&child) > 0 && dwarf_tag(&child) != DW_TAG_inlined_subroutine)
                ARRAY_PUSH(parents, child);
        }
    }
    free(parents.items);
}

static int compare_globals(const void *a, const void *b)
{
    const Global *left = a, *right = b;
    return left->address != right->address
               ? COMPARE(left->address, right->address)
               : COMPARE((uintptr_t)left->type.addr, (uintptr_t)right->type.addr);
}

static void index_entries(BinaryTypes *types)
{
    Dwarf_Die root, split;
    uint8_t kind;
    for (Dwarf_CU *at = NULL;
         dwarf_get_units(types->dwarf, at, &at, NULL, &kind, &root, &split) == 0;)
        if (root.addr != NULL)
            index_unit(types, kind == DW_UT_skeleton && split.addr != NULL ? &split : &root);
    if (types->globals.count > 0)
        qsort(types->globals.items, types->globals.count, sizeof(Global), compare_globals);
}

static bool check_build(const Binary *binary, const char *build_id, Error *error)
{
    if (build_id == NULL)
        return FAIL(error,
                    "%s: it had no build id, so a rebuild would go unnoticed. Link it with "
                    "-Wl,--build-id.",
                    binary->path);
    return (binary->build_id != NULL && strcmp(binary->build_id, build_id) == 0) ||
           FAIL(error, "%s: it has been rebuilt since the run", binary->path);
}

BinaryTypes *binary_types_open(const char *path, const char *build_id, Error *error)
{
    BinaryTypes *types = memory_zeroed(1, sizeof *types);
    types->path = memory_printf("%s", path);
    types->laid_out = table_make(sizeof(void *), 1);
    if (!binary_open(&types->binary, types->path, error) ||
        !check_build(&types->binary, build_id, error) ||
        !binary_read_dwarf(&types->binary, error)) {
        binary_types_close(types);
        return NULL;
    }
    types->decoder = decoder_of(&types->binary);
    types->dwarf = binary_dwarf_handle(&types->binary);
    types->frames = dwarf_getcfi_elf(types->binary.files->program.elf);
    types->code = memory_zeroed(types->binary.functions.count, sizeof(FunctionCode *));
    index_entries(types);
    return types;
}

static void free_code(FunctionCode *code)
{
    if (code == NULL)
        return;
    for (size_t i = 0; i < code->operations.count; i++)
        free(code->holdings[i].items);
    free(code->holdings);
    free(code->has_holdings);
    free(code->operations.items);
    free(code);
}

void binary_types_close(BinaryTypes *types)
{
    if (types == NULL)
        return;
    for (size_t i = 0; types->code != NULL && i < types->binary.functions.count; i++)
        free_code(types->code[i]);
    free(types->code);
    layouts_free(types);
    free(types->globals.items);
    free(types->records.items);
    interner_free(&types->record_names);
    if (types->frames != NULL)
        dwarf_cfi_end(types->frames);
    binary_close(&types->binary);
    free(types->path);
    free(types);
}

const char *binary_types_problem(const BinaryTypes *types)
{
    return *types->problem.text != '\0' ? types->problem.text : NULL;
}

bool types_find_global(BinaryTypes *types, uint64_t address, Pointee *found)
{
    const size_t count = COUNT_UP_TO(types->globals, address);
    const Global *global = count > 0 ? &types->globals.items[count - 1] : NULL;
    /* The linker leaves the variables that it dropped at address 0. */
    if (global == NULL || global->address == 0 ||
        address - global->address >= type_size(types, global->type))
        return false;
    *found = (Pointee){global->type, (int64_t)(address - global->address)};
    return true;
}

const DataType *binary_types_of_global(BinaryTypes *types, uint64_t address)
{
    Pointee found;
    return types_find_global(types, address, &found) && found.offset == 0
               ? layout_of(types, found.type)
               : NULL;
}

Declaration binary_types_declaration(const BinaryTypes *types, uint64_t address)
{
    const size_t count = COUNT_UP_TO(types->globals, address);
    Global *global = count > 0 ? &types->globals.items[count - 1] : NULL;
    int line = 0;
    if (global == NULL || global->address != address ||
        dwarf_decl_line(&global->variable, &line) != 0)
        return (Declaration){0};
    return (Declaration){binary_entry_file(&global->variable, DW_AT_decl_file), (uint32_t)line};
}

FunctionCode *types_find_code(BinaryTypes *types, uint64_t address, size_t *index)
{
    const BinaryFunction *function = binary_function_at(&types->binary, address);
    if (function == NULL || binary_types_problem(types) != NULL)
        return NULL;
    FunctionCode **known = &types->code[function - types->binary.functions.items];
    if (*known == NULL) {
        FunctionCode *code = *known = memory_zeroed(1, sizeof *code);
        operations_read(&code->operations, &types->binary, function, &types->problem);
        code->holdings = memory_zeroed(code->operations.count, sizeof *code->holdings);
        code->has_holdings = memory_zeroed(code->operations.count, sizeof *code->has_holdings);
    }
    return operations_find(&(*known)->operations, address, index) ? *known : NULL;
}

Dwarf_Die types_scope_entry(const BinaryTypes *types, const BinaryScope *scope)
{
    Dwarf_Die entry = {0};
    dwarf_die_addr_die(types->dwarf, scope->entry, &entry);
    return entry;
}

bool types_find_result(BinaryTypes *types, uint64_t address, Pointee *result)
{
    const BinaryScope *scope = binary_outer_scope_at(&types->binary, address);
    if (scope == NULL)
        return false;
    Dwarf_Die function = types_scope_entry(types, scope);
    Pointee value = {0};
    /* A larger result is not returned in registers. */
    return entry_type(&function, &value.type) &&
           type_size(types, value.type) <= 2 * sizeof(uint64_t) &&
           type_load_pointer(types, value, result);
}
