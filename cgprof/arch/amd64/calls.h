/* How calls, returns and PLT stubs work here. A call pushes its return address, and a return pops
 * it. So a function's *entry sp*, the stack pointer at its first instruction, is where that address
 * lies, and is below the entry sp of every function that is still running. */
#ifndef CGPROF_ARCH_AMD64_CALLS_H
#define CGPROF_ARCH_AMD64_CALLS_H

#include "base/memory.h"

enum {
    ARCH_PLT_ENTRY_SIZE = 16,
    ARCH_LONGEST_STUB = 11
};

/* The stack pointer before the call, and again after the return. */
static inline Addr arch_sp_of_caller(Addr entry_sp)
{
    return entry_sp + sizeof(Addr);
}

/* Whether a call with this entry sp can come from a function with that one, or from its callees. */
static inline Bool arch_call_is_within(Addr entry_sp, Addr outer_entry_sp)
{
    return entry_sp < outer_entry_sp;
}

/* Where the return address stays while the function runs. */
static inline Addr arch_return_address_slot(Addr entry_sp)
{
    return entry_sp;
}

/* The PLT has pushed two words for the lazy binder. */
static inline Addr arch_entry_sp_at_binder(Addr sp)
{
    return sp + 2 * sizeof(Addr);
}

/* `[endbr64] [bnd] jmp *SLOT(%rip)`, as every PLT entry starts. */
typedef struct {
    UInt landing_length; /* of the endbr64, or 0 */
    UInt jump_length;
    Addr slot;
} Stub;

/* False unless the program has such code at the address. */
static inline Bool arch_decode_stub(Addr address, Stub *stub)
{
    const UChar *code = client_readable(address, ARCH_LONGEST_STUB);
    if (code == NULL)
        return False;
    stub->landing_length = VG_(memcmp)(code, "\xf3\x0f\x1e\xfa", 4) == 0 ? 4 : 0;
    code += stub->landing_length;
    const UInt prefix_length = code[0] == 0xf2;
    Int distance;
    stub->jump_length = prefix_length + 2 + sizeof distance;
    __builtin_memcpy(&distance, code + prefix_length + 2, sizeof distance);
    stub->slot = (Addr)code + stub->jump_length + distance;
    return code[prefix_length] == 0xff && code[prefix_length + 1] == 0x25;
}

#endif
