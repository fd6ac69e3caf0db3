/* Links a function's jumps to their targets, and compares operands. */
#include "read/types/operations.h"

const Decoder *decoder_of(const Binary *binary)
{
    return binary->machine == &machine_arm64 ? &decoder_arm64 : &decoder_amd64;
}

static void mark_slot(Operand *operand, const Decoder *decoder)
{
    operand->is_slot = operand->kind == OPERAND_MEMORY && operand->index == REGISTER_NONE &&
                       (operand->base == decoder->stack || operand->base == decoder->frame);
}

bool operations_read(Operations *operations, const Binary *binary, const BinaryFunction *function,
                     Error *error)
{
    const Decoder *decoder = decoder_of(binary);
    if (!decoder->decode(operations, binary, function, error))
        return false;
    for (size_t i = operations->count, target = 0; i-- > 0;) {
        Operation *operation = &operations->items[i];
        mark_slot(&operation->source, decoder);
        mark_slot(&operation->target, decoder);
        if (operation->kind != OPERATION_CALL &&
            operations_find(operations, operation->destination, &target)) {
            operation->next_sibling = operations->items[target].first_jump;
            operations->items[target].first_jump = (uint32_t)i + 1;
        }
    }
    return true;
}

bool operations_find(const Operations *operations, uint64_t address, size_t *index)
{
    *index = address > 0 ? COUNT_UP_TO(*operations, address - 1) : 0;
    return *index < operations->count && operations->items[*index].address == address;
}

bool operation_falls_through(const Operation *operation)
{
    return operation->kind < OPERATION_JUMP;
}

bool operands_are_same(const Operand *a, const Operand *b)
{
    return a->kind == b->kind && a->base == b->base &&
           (a->kind == OPERAND_REGISTER || (a->is_slot && b->is_slot && a->number == b->number));
}

bool operation_writes(const Operation *operation, const Operand *operand)
{
    if (operand->kind == OPERAND_REGISTER)
        return (operation->written & register_bit(operand->base)) != 0;
    return operation->kind != OPERATION_COMPARE && operation->kind < OPERATION_CALL &&
           operands_are_same(&operation->target, operand);
}
