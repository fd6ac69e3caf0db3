#include "runtime/suspended.h"

static WordFM *by_low, *by_base;

static Addr base_of(const Stack *stack)
{
    return stack->frames[1].sp;
}

static Stack *look_up(const WordFM *map, Addr key)
{
    UWord found;
    return map != NULL && VG_(lookupFM)(map, NULL, &found, key) ? (Stack *)found : NULL;
}

void suspended_remove(const Stack *stack)
{
    if (look_up(by_low, stack->low) != stack)
        return;
    VG_(delFromFM)(by_low, NULL, NULL, stack->low);
    VG_(delFromFM)(by_base, NULL, NULL, base_of(stack));
}

static void discard(Stack *stack)
{
    if (stack == NULL)
        return;
    suspended_remove(stack);
    stack_delete(stack);
}

void suspended_add(Stack *stack)
{
    if (by_low == NULL) {
        by_low = VG_(newFM)(VG_(malloc), "cgprof.suspended", VG_(free), NULL);
        by_base = VG_(newFM)(VG_(malloc), "cgprof.suspended", VG_(free), NULL);
    }
    if (stack->top == stack->frames) {
        stack_delete(stack);
        return;
    }
    discard(look_up(by_low, stack->low));
    discard(look_up(by_base, base_of(stack)));
    VG_(addToFM)(by_low, stack->low, (UWord)stack);
    VG_(addToFM)(by_base, base_of(stack), (UWord)stack);
}

Stack *suspended_below(Addr sp)
{
    UWord found = (UWord)look_up(by_low, sp);
    if (found == 0 && by_low != NULL)
        VG_(findBoundsFM)(by_low, NULL, &found, NULL, NULL, 0, 0, ~(UWord)0, 0, sp);
    return (Stack *)found;
}

void suspended_clear(void)
{
    for (Stack *stack; (stack = suspended_below(~(Addr)0 - 1)) != NULL;)
        discard(stack);
}
