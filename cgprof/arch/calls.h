/* What follows from a function's entry sp, on every processor. Each one's calls.h defines that. */
#ifndef CGPROF_ARCH_CALLS_H
#define CGPROF_ARCH_CALLS_H

#include "base/valgrind.h"

/* The stack pointer before the call, and again after the return. */
static inline Addr arch_sp_of_caller(Addr entry_sp)
{
    return entry_sp + sizeof(Addr);
}

/* Whether a call with this entry sp is sure to be made within a function with that one. */
static inline Bool arch_call_is_within(Addr entry_sp, Addr outer_entry_sp)
{
    return entry_sp < outer_entry_sp;
}

/* The PLT has pushed two words for the lazy binder. */
static inline Addr arch_sp_before_binder(Addr sp)
{
    return sp + 2 * sizeof(Addr);
}

#endif
