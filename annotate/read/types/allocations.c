/* What a block is taken for where it is allocated: by a library's generic function around the call,
 * or by the variable, member, parameter or result that the pointer goes to. A profile names a call
 * by its function and lines, so every piece of code with those is asked. */
#include "base/text.h"
#include "read/types/state.h"

#include <libiberty/demangle.h>
#include <stdlib.h>

enum {
    MAX_FOLLOWED = 96, /* instructions after a call */
    MAX_COPIES = 8
};

/* One path from the call, and the registers and slots that hold its result. */
typedef struct {
    size_t at, count;
    Operand copies[MAX_COPIES];
} Path;

static void add_type(BinaryTypes *types, Dwarf_Die type, DataTypeList *found)
{
    const DataType *layout = layout_of(types, type);
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i] == layout)
            return;
    if (layout != NULL)
        ARRAY_PUSH(*found, layout);
}

static bool find_generic_type(BinaryTypes *types, const BinaryScope *scope, Dwarf_Die *type)
{
    Dwarf_Die function = types_scope_entry(types, scope);
    Pointee result = {0};
    const char *name = entry_name(&function);
    if (strcmp(name, "allocate") == 0 && entry_type(&function, &result.type) &&
        type_load_pointer(types, result, &result)) {
        *type = result.type;
        return true;
    }
    if (text_starts_with(name, "make_unique"))
        return entry_template_type(&function, "_Tp", type);
    return scope->file != NULL && strstr(scope->file, "/library/alloc/src/") != NULL &&
           entry_template_type(&function, "T", type);
}

static bool holds(const Path *path, const Operand *operand)
{
    for (size_t i = 0; i < path->count; i++)
        if (operands_are_same(&path->copies[i], operand))
            return true;
    return false;
}

static void run_operation(Path *path, const Operation *operation)
{
    const bool copies = operation->kind == OPERATION_MOVE && holds(path, &operation->source);
    size_t kept = 0;
    for (size_t i = 0; i < path->count; i++)
        if (!operation_writes(operation, &path->copies[i]))
            path->copies[kept++] = path->copies[i];
    path->count = kept;
    if (copies && kept < MAX_COPIES &&
        (operation->target.kind == OPERAND_REGISTER || operation->target.is_slot))
        path->copies[path->count++] = operation->target;
}

/* Such as a constructor's `this`. */
static bool find_first_parameter(BinaryTypes *types, uint64_t address, Pointee *found)
{
    const BinaryScope *scope = binary_outer_scope_at(&types->binary, address);
    if (scope == NULL)
        return false;
    Dwarf_Die function = types_scope_entry(types, scope), child;
    Pointee value = {0};
    FOR_EACH_CHILD (child, &function) {
        if (dwarf_tag(&child) == DW_TAG_formal_parameter)
            return entry_type(&child, &value.type) && type_load_pointer(types, value, found);
    }
    return false;
}

static void add_takers(BinaryTypes *types, FunctionCode *code, const Path *path,
                       DataTypeList *found)
{
    const Operation *operation = &code->operations.items[path->at];
    Pointee pointee;
    for (size_t i = 0; i < path->count; i++)
        if (path->copies[i].kind == OPERAND_REGISTER &&
            variables_pointer_in(types, code, path->at, path->copies[i].base, &pointee) &&
            pointee.offset == 0)
            add_type(types, pointee.type, found);
    const Operand argument = operand_of_register(types->decoder->first_argument);
    if (operation->kind == OPERATION_CALL && holds(path, &argument) &&
        find_first_parameter(types, operation->destination, &pointee))
        add_type(types, pointee.type, found);
    if (operation->kind == OPERATION_MOVE && holds(path, &operation->source) &&
        pointers_find_address(types, code, path->at, &operation->target, &pointee) &&
        type_load_pointer(types, pointee, &pointee))
        add_type(types, pointee.type, found);
}

/* Whether the function returns the result of the call before `first`. */
static bool follow_result(BinaryTypes *types, FunctionCode *code, size_t first, DataTypeList *found)
{
    const Operand result = operand_of_register(types->decoder->result);
    bool *seen = memory_zeroed(code->operations.count, sizeof *seen), returns = false;
    ARRAY(Path) paths = {0};
    ARRAY_PUSH(paths, ((Path){first, 1, {result}}));
    for (size_t i = 0; i < paths.count && i < MAX_FOLLOWED; i++) {
        Path path = paths.items[i];
        if (path.at >= code->operations.count || path.count == 0 || seen[path.at])
            continue;
        seen[path.at] = true;
        const Operation *operation = &code->operations.items[path.at];
        add_takers(types, code, &path, found);
        returns |= operation->kind == OPERATION_RETURN && holds(&path, &result);
        run_operation(&path, operation);
        path.at++;
        if (operation_falls_through(operation))
            ARRAY_PUSH(paths, path);
        if (operation->kind != OPERATION_CALL &&
            operations_find(&code->operations, operation->destination, &path.at))
            ARRAY_PUSH(paths, path);
    }
    free(paths.items);
    free(seen);
    return returns;
}

static bool has_inlined_calls(const BinaryScope *scope, const AllocatingCall *call)
{
    size_t depth = 1;
    for (; scope != NULL && scope->caller != NULL; scope = scope->caller)
        if (depth == call->line_count || scope->call_line != call->lines[depth++])
            return false;
    return scope != NULL && depth == call->line_count;
}

/* A profile can add ~2 to a name. */
static bool is_in_function(const Binary *binary, uint64_t address, const char *wanted)
{
    const BinaryFunction *function = binary_function_at(binary, address);
    if (function == NULL)
        return false;
    char *demangled = cplus_demangle(function->name, DMGL_AUTO | DMGL_PARAMS | DMGL_ANSI);
    const char *name = demangled != NULL ? demangled : function->name;
    const bool is_same = text_starts_with(wanted, name) &&
                         (wanted[strlen(name)] == '\0' || wanted[strlen(name)] == '~');
    free(demangled);
    return is_same;
}

static void ask_call(BinaryTypes *types, FunctionCode *code, size_t at, AllocatedTypes *found)
{
    const Operation *operation = &code->operations.items[at];
    const BinaryScope *scope = binary_scope_at(&types->binary, operation->address);
    Pointee result;
    for (; scope != NULL; scope = scope->caller) {
        if (find_generic_type(types, scope, &result.type)) {
            add_type(types, result.type, &found->types);
            found->is_generic = true;
            return;
        }
    }
    /* Unoptimised Rust has many instances of one name, and only their callers tell them apart. */
    scope = binary_outer_scope_at(&types->binary, operation->destination);
    if (scope != NULL && find_generic_type(types, scope, &result.type))
        add_type(types, result.type, &found->types);
    const bool returns =
        operation->kind == OPERATION_JUMP || follow_result(types, code, at + 1, &found->types);
    if (returns && types_find_result(types, operation->address, &result))
        add_type(types, result.type, &found->types);
    found->hands_on |= returns;
}

static void ask_row(BinaryTypes *types, const BinaryLine *row, const AllocatingCall *call,
                    AllocatedTypes *found)
{
    size_t at = 0, inside = 0;
    FunctionCode *code = types_find_code(types, row->address, &at);
    for (; code != NULL && at < code->operations.count &&
           code->operations.items[at].address < row->end;
         at++) {
        const Operation *operation = &code->operations.items[at];
        const bool is_tail_call =
            operation->kind == OPERATION_JUMP &&
            !operations_find(&code->operations, operation->destination, &inside);
        if ((operation->kind == OPERATION_CALL || is_tail_call) &&
            has_inlined_calls(binary_scope_at(&types->binary, operation->address), call))
            ask_call(types, code, at, found);
    }
}

AllocatedTypes binary_types_of_allocation(BinaryTypes *types, const AllocatingCall *call)
{
    AllocatedTypes found = {0};
    const Binary *binary = &types->binary;
    for (size_t i = 0; i < binary->lines.count; i++) {
        const BinaryLine *row = &binary->lines.items[i];
        if (row->line == call->lines[0] && row->address < row->end &&
            strcmp(text_base_name(row->file), text_base_name(call->file)) == 0 &&
            has_inlined_calls(binary_scope_at(binary, row->end - 1), call) &&
            is_in_function(binary, row->address, call->function))
            ask_row(types, row, call, &found);
    }
    return found;
}
