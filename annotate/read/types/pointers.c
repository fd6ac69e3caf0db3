/* Follows a register back through a function's code, to where DWARF knows what it points to: a
 * variable, a member that was loaded, a global's address or a call's result. Every path to an
 * instruction gives its operand the same type, so the first that ends somewhere is taken.
 *
 * arm64 builds a global's address in steps, from a page or from a neighbour. So within a trail a
 * Pointee can have no type, and a link-time address for its offset. */
#include "read/types/state.h"

#include <stdlib.h>

enum {
    MAX_STEPS = 600,     /* instructions looked at for one operand */
    MAX_DEFINITIONS = 12 /* in one trail */
};

typedef struct {
    BinaryTypes *types;
    FunctionCode *code;
    uint32_t steps, depth;
    Table visited; /* Visit */
} Trail;

typedef struct {
    int64_t slot;
    uint32_t at, base;
} Visit;

static bool find_value(Trail *trail, size_t at, const Operand *operand, Pointee *found);

static bool moved(Pointee *found, uint64_t distance)
{
    found->offset = (int64_t)((uint64_t)found->offset + distance);
    return true;
}

// NOLINTBEGIN(misc-no-recursion): MAX_DEFINITIONS bounds it
static bool find_in_register(Trail *trail, size_t at, Register reg, Pointee *found)
{
    const Operand operand = operand_of_register(reg);
    return reg != REGISTER_NONE && reg != trail->types->decoder->stack &&
           find_value(trail, at, &operand, found);
}

static bool find_address(Trail *trail, size_t at, const Operand *operand, Pointee *found)
{
    if (operand->base != REGISTER_NONE &&
        variables_at_operand(trail->types, trail->code, at, operand, found))
        return true;
    if (find_in_register(trail, at, operand->base, found) ||
        (operand->scale == 1 && find_in_register(trail, at, operand->index, found)))
        return moved(found, (uint64_t)operand->number);
    return operand->base == REGISTER_NONE &&
           types_find_global(trail->types, (uint64_t)operand->number, found);
}

/* As find_address, where no more offsets follow. */
static bool find_accessed(Trail *trail, size_t at, const Operand *operand, Pointee *found)
{
    return find_address(trail, at, operand, found) &&
           (found->type.addr != NULL ||
            types_find_global(trail->types, (uint64_t)found->offset, found));
}

static bool find_loaded(Trail *trail, size_t at, const Operand *operand, Pointee *found)
{
    Pointee address;
    return (find_accessed(trail, at, operand, &address) &&
            type_load_pointer(trail->types, address, found)) ||
           (operand->is_slot && find_value(trail, at, operand, found));
}

static bool find_read(Trail *trail, size_t at, const Operand *operand, Pointee *found)
{
    return operand->kind == OPERAND_MEMORY
               ? find_loaded(trail, at, operand, found)
               : operand->kind == OPERAND_REGISTER && find_value(trail, at, operand, found);
}

/* What the operation leaves in `written`. */
static bool find_defined(Trail *trail, size_t at, const Operand *written, Pointee *found)
{
    const Operation *operation = &trail->code->operations.items[at];
    const Operand *source = &operation->source;
    const uint64_t constant = source->kind == OPERAND_CONSTANT ? (uint64_t)source->number : 0;
    if (operation->kind == OPERATION_CALL)
        return written->base == trail->types->decoder->result &&
               types_find_result(trail->types, operation->destination, found);
    if (!operands_are_same(&operation->target, written))
        return false;
    switch (operation->kind) {
    case OPERATION_MOVE:
        return find_read(trail, at, source, found);
    case OPERATION_ADDRESS:
        return find_address(trail, at, source, found);
    case OPERATION_ANCHOR:
        *found = (Pointee){.offset = source->number};
        return true;
    case OPERATION_ADD:
        return find_value(trail, at, written, found) ? moved(found, constant)
                                                     : find_read(trail, at, source, found);
    case OPERATION_SUBTRACT:
        return source->kind == OPERAND_CONSTANT && find_value(trail, at, written, found) &&
               moved(found, 0 - constant);
    default:
        return false;
    }
}

static bool is_first_visit(Trail *trail, size_t at, const Operand *operand)
{
    const Visit visit = {operand->kind == OPERAND_MEMORY ? operand->number : INT64_MIN,
                         (uint32_t)at, operand->base};
    const uint32_t known = trail->visited.count;
    return trail->steps++ < MAX_STEPS && table_add(&trail->visited, &visit) == known;
}

/* What a register or a slot of the frame holds before an operation. */
static bool find_value(Trail *trail, size_t at, const Operand *operand, Pointee *found)
{
    const Operation *operations = trail->code->operations.items;
    ARRAY(size_t) pending = {0};
    bool is_found = false;
    if (trail->depth++ < MAX_DEFINITIONS)
        ARRAY_PUSH(pending, at);
    while (!is_found && pending.count > 0) {
        at = pending.items[--pending.count];
        if (!is_first_visit(trail, at, operand))
            continue;
        is_found = operand->kind == OPERAND_REGISTER &&
                   variables_pointer_in(trail->types, trail->code, at, operand->base, found);
        for (uint32_t jump = operations[at].first_jump; jump != 0;
             jump = operations[jump - 1].next_sibling)
            ARRAY_PUSH(pending, jump - 1);
        if (is_found || at == 0 || !operation_falls_through(&operations[at - 1]))
            continue;
        if (operation_writes(&operations[at - 1], operand))
            is_found = find_defined(trail, at - 1, operand, found);
        else
            ARRAY_PUSH(pending, at - 1);
    }
    trail->depth--;
    free(pending.items);
    return is_found;
}
// NOLINTEND(misc-no-recursion)

bool pointers_find_address(BinaryTypes *types, FunctionCode *code, size_t at,
                           const Operand *operand, Pointee *found)
{
    Trail trail = {types, code, .visited = table_make(sizeof(Visit), 0)};
    const bool is_found =
        operand->kind == OPERAND_MEMORY && find_accessed(&trail, at, operand, found);
    table_free(&trail.visited);
    return is_found;
}

TypedAddress binary_types_of_access(BinaryTypes *types, uint64_t instruction)
{
    size_t at = 0;
    Pointee found;
    FunctionCode *code = types_find_code(types, instruction, &at);
    const Operation *operation = code != NULL ? &code->operations.items[at] : NULL;
    if (operation == NULL || (!pointers_find_address(types, code, at, &operation->source, &found) &&
                              !pointers_find_address(types, code, at, &operation->target, &found)))
        return (TypedAddress){0};
    const bool is_pair = at + 1 < code->operations.count && operation[1].address == instruction &&
                         operation[1].kind == OPERATION_MOVE;
    return (TypedAddress){layout_of(types, found.type), found.offset, is_pair};
}
