/* How calls and returns work here. A call leaves the stack pointer as it was, so that alone cannot
 * tell a function that has just started from its caller. A function's *entry sp* is therefore taken
 * to be one word lower, as if the call had pushed the link register. The real one is a multiple of
 * 16, so the two are never confused.
 *
 * A function that keeps the link register in another register has no frame when it calls. It then
 * shares its entry sp with its callee, and their return addresses tell them apart. */
#ifndef CGPROF_ARCH_ARM64_CALLS_H
#define CGPROF_ARCH_ARM64_CALLS_H

#include "arch/arm64/registers.h"
#include "arch/calls.h"

enum {
    ARCH_PLT_ENTRY_SIZE = 24 /* with branch protection */
};

/* Of a function that starts with this stack pointer. */
static inline Addr arch_entry_sp(Addr sp)
{
    return sp - sizeof(Addr);
}

/* The least that a function can have which makes a call with this entry sp. */
static inline Addr arch_lowest_entry_sp_of_caller(Addr entry_sp)
{
    return entry_sp;
}

/* Of a function that starts now. */
static inline Addr arch_return_address(const Registers *registers)
{
    return registers->guest_X30;
}

/* Where a function of a runtime that moves stacks has its return address, during a call. Go keeps
 * it in the lowest word of the frame. */
static inline Addr arch_return_address_slot(Addr entry_sp, Addr entry_sp_of_callee)
{
    (void)entry_sp;
    return entry_sp_of_callee + sizeof(Addr);
}

#endif
