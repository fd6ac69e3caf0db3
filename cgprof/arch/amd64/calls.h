/* How calls and returns work here. A call pushes its return address, and a return pops it. So a
 * function's *entry sp*, the stack pointer at its first instruction, is where that address lies,
 * and is below the entry sp of every function that is still running. */
#ifndef CGPROF_ARCH_AMD64_CALLS_H
#define CGPROF_ARCH_AMD64_CALLS_H

#include "arch/amd64/registers.h"
#include "arch/calls.h"
#include "base/memory.h"

enum {
    ARCH_PLT_ENTRY_SIZE = 16
};

/* Of a function that starts with this stack pointer. */
static inline Addr arch_entry_sp(Addr sp)
{
    return sp;
}

/* The least that a function can have which makes a call with this entry sp. */
static inline Addr arch_lowest_entry_sp_of_caller(Addr entry_sp)
{
    return entry_sp + sizeof(Addr);
}

/* Of a function that starts now; 0 if that cannot be read. */
static inline Addr arch_return_address(const Registers *registers)
{
    const Addr *word = client_readable(arch_sp(registers), sizeof *word);
    return word != NULL ? *word : 0;
}

/* Where a function of a runtime that moves stacks has its return address, during a call. */
static inline Addr arch_return_address_slot(Addr entry_sp, Addr entry_sp_of_callee)
{
    (void)entry_sp_of_callee;
    return entry_sp;
}

#endif
