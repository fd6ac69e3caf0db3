/* Code that the linker puts between a call and its target, and that only jumps on. */
#ifndef CGPROF_ARCH_STUBS_H
#define CGPROF_ARCH_STUBS_H

#include "base/valgrind.h"

enum {
    STUB_MAX_INSTRUCTIONS = 6
};

/* A PLT entry, which jumps to the address in a slot. */
typedef struct {
    UChar lengths[STUB_MAX_INSTRUCTIONS];
    UInt count;
    UInt load; /* the instruction that reads the slot */
    Addr slot;
} Stub;

/* False unless the program has such code at the address. */
Bool arch_decode_stub(Addr address, Stub *stub);
/* Adds the stub's writes to registers, for a slot that holds `target`. */
void arch_add_stub_writes(IRSB *out, const Stub *stub, Addr target);
/* Whether the code shows an instruction to be part of a PLT or a veneer. */
Bool arch_is_in_stub(Addr address);
/* Whether a *veneer* starts there: a jump to a target that is beyond the reach of a call. */
Bool arch_is_veneer(Addr address);

#endif
