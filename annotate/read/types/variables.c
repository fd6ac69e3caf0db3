/* Where the variables in scope are at an instruction, by their DWARF locations. Only the plain
 * forms are understood: a register, a register plus a constant, memory at that, and pieces of
 * those. */
#include "read/types/state.h"

#include <stdlib.h>

typedef struct {
    BinaryTypes *types;
    uint64_t address;
    Holding frame; /* what DW_OP_fbreg counts from */
    Holdings *holdings;
} Search;

static bool read_base(const Dwarf_Op *op, Holding *holding)
{
    uint64_t number = REGISTER_NONE;
    holding->displacement = 0;
    holding->in_memory = true;
    if (op->atom >= DW_OP_reg0 && op->atom <= DW_OP_reg31) {
        number = op->atom - DW_OP_reg0;
        holding->in_memory = false;
    } else if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31) {
        number = op->atom - DW_OP_breg0;
        holding->displacement = (int32_t)op->number;
    } else if (op->atom == DW_OP_bregx) {
        number = op->number;
        holding->displacement = (int32_t)op->number2;
    }
    holding->base = number < REGISTER_NONE ? (Register)number : REGISTER_NONE;
    return holding->base != REGISTER_NONE;
}

static void find_frame(Search *search, Dwarf_Die *function)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *ops;
    Dwarf_Frame *frame = NULL;
    size_t count = 0;
    search->frame.base = REGISTER_NONE;
    if (dwarf_getlocation_addr(dwarf_attr(function, DW_AT_frame_base, &attribute), search->address,
                               &ops, &count, 1) != 1 ||
        count != 1)
        return;
    if (ops->atom != DW_OP_call_frame_cfa ||
        (dwarf_cfi_addrframe(search->types->frames, search->address, &frame) == 0 &&
         dwarf_frame_cfa(frame, &ops, &count) == 0 && count == 1))
        read_base(ops, &search->frame);
    free(frame);
}

static void add_piece(const Search *search, Holding holding, const Dwarf_Op *ops, size_t count)
{
    if (count == 0 || count > 2 || (count == 2 && ops[1].atom != DW_OP_stack_value))
        return;
    if (ops->atom == DW_OP_fbreg) {
        holding.base = search->frame.base;
        holding.displacement = search->frame.displacement + (int32_t)ops->number;
        holding.in_memory = true;
    } else {
        read_base(ops, &holding);
    }
    holding.in_memory &= count == 1;
    if (holding.base != REGISTER_NONE)
        ARRAY_PUSH(*search->holdings, holding);
}

static void add_variable(const Search *search, Dwarf_Die *variable)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *ops;
    size_t count = 0, first = 0;
    Holding holding = {0};
    if (dwarf_getlocation_addr(dwarf_attr(variable, DW_AT_location, &attribute), search->address,
                               &ops, &count, 1) != 1 ||
        !entry_type(variable, &holding.type))
        return;
    for (size_t i = 0; i < count; i++) {
        if (ops[i].atom != DW_OP_piece)
            continue;
        holding.size = (uint32_t)ops[i].number;
        add_piece(search, holding, ops + first, i - first);
        holding.start += holding.size;
        first = i + 1;
    }
    holding.size = (int64_t)type_size(search->types, holding.type);
    if (first == 0)
        add_piece(search, holding, ops, count);
}

static void add_scopes(const Search *search, Dwarf_Die scope)
{
    for (bool has_inner = true; has_inner;) {
        Dwarf_Die child, outer = scope;
        has_inner = false;
        FOR_EACH_CHILD (child, &outer) {
            const int tag = dwarf_tag(&child);
            if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) {
                add_variable(search, &child);
            } else if ((tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine) &&
                       !has_inner && dwarf_haspc(&child, search->address) > 0) {
                scope = child;
                has_inner = true;
            }
        }
    }
}

static const Holdings *holdings_at(BinaryTypes *types, FunctionCode *code, size_t at)
{
    Search search = {types, code->operations.items[at].address, .holdings = &code->holdings[at]};
    const BinaryScope *scope =
        code->has_holdings[at] ? NULL : binary_outer_scope_at(&types->binary, search.address);
    if (scope != NULL) {
        Dwarf_Die function = types_scope_entry(types, scope);
        find_frame(&search, &function);
        add_scopes(&search, function);
    }
    code->has_holdings[at] = true;
    return search.holdings;
}

/* Of several, the largest type has the others in it: a derived class, or a struct's first member.
 */
bool variables_pointer_in(BinaryTypes *types, FunctionCode *code, size_t at, Register reg,
                          Pointee *found)
{
    /* DWARF has the registers before an instruction, and not halfway through it. */
    if (at > 0 && code->operations.items[at - 1].address == code->operations.items[at].address)
        return false;
    const Holdings *holdings = holdings_at(types, code, at);
    uint64_t largest = 0;
    for (size_t i = 0; i < holdings->count; i++) {
        const Holding *holding = &holdings->items[i];
        Pointee pointee;
        if (holding->in_memory || holding->base != reg ||
            !type_load_pointer(types, (Pointee){holding->type, holding->start}, &pointee) ||
            type_size(types, pointee.type) <= largest)
            continue;
        largest = type_size(types, pointee.type);
        *found = (Pointee){pointee.type, -holding->displacement};
    }
    return largest > 0;
}

bool variables_at_operand(BinaryTypes *types, FunctionCode *code, size_t at, const Operand *operand,
                          Pointee *found)
{
    const Holdings *holdings = holdings_at(types, code, at);
    for (size_t i = 0; i < holdings->count; i++) {
        const Holding *holding = &holdings->items[i];
        const int64_t offset = operand->number - holding->displacement;
        if (holding->in_memory && holding->base == operand->base && offset >= 0 &&
            offset < holding->size) {
            *found = (Pointee){holding->type, holding->start + offset};
            return true;
        }
    }
    return false;
}
