#include "runtime/calls/suspended.h"

#include "base/memory.h"
#include "runtime/calls/moved_stacks.h"

/* The stacks that go on at one address. Lives to the end of the run. */
typedef struct {
    VgHashNode node; /* the key is that address */
    Stack *likeliest;
    Bool has_resumed; /* never, where coroutines come to end */
} Ring;

static WordFM *by_low, *by_base;
static VgHashTable *rings;

static Addr base_of(const Stack *stack)
{
    return stack->frames[1].sp;
}

static Stack *look_up(const WordFM *map, Addr key)
{
    UWord found;
    return map != NULL && VG_(lookupFM)(map, NULL, &found, key) ? (Stack *)found : NULL;
}

static Ring *ring_of(const Stack *stack)
{
    const Addr address = stack_resume_address(stack);
    Ring *ring = VG_(HT_lookup)(rings, address);
    if (ring == NULL) {
        ring = memory_permanent(sizeof *ring);
        ring->node.key = address;
        VG_(HT_add_node)(rings, ring);
    }
    return ring;
}

static void join_ring(Ring *ring, Stack *stack)
{
    stack->older = ring->likeliest != NULL ? ring->likeliest : stack;
    stack->newer = ring->likeliest != NULL ? ring->likeliest->newer : stack;
    stack->older->newer = stack->newer->older = ring->likeliest = stack;
}

static void leave_ring(Ring *ring, Stack *stack)
{
    stack->older->newer = stack->newer;
    stack->newer->older = stack->older;
    if (ring->likeliest == stack)
        ring->likeliest = stack->older != stack ? stack->older : NULL;
}

static void forget_place(const Stack *stack)
{
    if (look_up(by_low, stack->low) != stack)
        return;
    VG_(delFromFM)(by_low, NULL, NULL, stack->low);
    VG_(delFromFM)(by_base, NULL, NULL, base_of(stack));
}

void suspended_resume(Stack *stack)
{
    Ring *ring = ring_of(stack);
    ring->has_resumed = True;
    leave_ring(ring, stack);
    forget_place(stack);
}

static void discard(Ring *ring, Stack *stack)
{
    leave_ring(ring, stack);
    forget_place(stack);
    stack_delete(stack);
}

/* Another stack has its memory now. So it has ended, or has been moved and not yet resumed. */
static void displace(Stack *stack)
{
    if (stack == NULL)
        return;
    Ring *ring = ring_of(stack);
    if (stacks_can_move() && ring->has_resumed && ring->node.key != 0)
        forget_place(stack);
    else
        discard(ring, stack);
}

void suspended_add(Stack *stack)
{
    if (by_low == NULL) {
        by_low = VG_(newFM)(VG_(malloc), "cgprof.suspended", VG_(free), NULL);
        by_base = VG_(newFM)(VG_(malloc), "cgprof.suspended", VG_(free), NULL);
        rings = VG_(HT_construct)("cgprof.suspended");
    }
    if (stack->top == stack->frames) {
        stack_delete(stack);
        return;
    }
    displace(look_up(by_low, stack->low));
    displace(look_up(by_base, base_of(stack)));
    VG_(addToFM)(by_low, stack->low, (UWord)stack);
    VG_(addToFM)(by_base, base_of(stack), (UWord)stack);
    join_ring(ring_of(stack), stack);
}

Stack *suspended_below(Addr sp)
{
    return by_low != NULL ? map_floor(by_low, sp) : NULL;
}

/* A stack that has just grown is the latest in its ring. After a collector has shrunk many, they
 * resume in some order of their own, so the next search starts where this one ends. */
Stack *suspended_find_moved(Addr target, Addr sp)
{
    Ring *ring = rings != NULL ? VG_(HT_lookup)(rings, target) : NULL;
    if (ring == NULL || ring->likeliest == NULL)
        return NULL;
    Stack *stack = ring->likeliest;
    do {
        if (stack_has_moved_to(stack, target, sp))
            return ring->likeliest = stack;
        stack = stack->older;
    } while (stack != ring->likeliest);
    return NULL;
}

void suspended_clear(void)
{
    if (rings == NULL)
        return;
    VG_(HT_ResetIter)(rings);
    for (Ring *ring; (ring = VG_(HT_Next)(rings)) != NULL;) {
        while (ring->likeliest != NULL)
            discard(ring, ring->likeliest);
    }
}
