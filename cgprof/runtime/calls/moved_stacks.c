#include "runtime/calls/moved_stacks.h"

#include "base/memory.h"

static Bool any_has_moved;

/* It wraps around for a move to lower addresses. */
static Addr distance_moved(const Stack *stack, Addr sp)
{
    return sp - arch_sp_of_caller(frame_of_call(stack_top(stack))->sp);
}

Bool stack_resumes_at(const Stack *stack, Addr target, Addr sp)
{
    return stack_resume_address(stack) == target && distance_moved(stack, sp) == 0;
}

Bool stack_has_moved_to(const Stack *stack, Addr target, Addr sp)
{
    if (target == 0 || stack_resume_address(stack) != target)
        return False;
    const Addr distance = distance_moved(stack, sp);
    Addr readable_page = 0;
    for (const Frame *frame = frame_of_call(stack_top(stack)); frame > stack->frames + 1;) {
        const Addr callee_sp = frame->sp;
        frame = frame_of_call(frame - 1);
        const Addr copy = arch_return_address_slot(frame->sp, callee_sp) + distance;
        const Addr expected = frame->edge->return_address;
        if (expected == 0)
            continue;
        if (VG_PGROUNDDN(copy + sizeof(Addr) - 1) != readable_page &&
            client_readable(copy, sizeof(Addr)) == NULL)
            return False;
        readable_page = VG_PGROUNDDN(copy);
        if (*(const Addr *)copy != expected)
            return False;
    }
    return True;
}

void stack_follow_move(Stack *stack, Addr sp)
{
    const Addr distance = distance_moved(stack, sp);
    for (Frame *frame = stack_top(stack); frame > stack->frames; frame--)
        frame->sp += distance;
    any_has_moved = True;
}

Bool stacks_can_move(void)
{
    return any_has_moved;
}
