#include "arch/stubs.h"

#include "base/memory.h"

enum {
    LONGEST_STUB = 11,
    LANDING_LENGTH = 4
};

/* `[endbr64] [bnd] jmp *SLOT(%rip)`, as every PLT entry starts. */
Bool arch_decode_stub(Addr address, Stub *stub)
{
    const UChar *code = client_readable(address, LONGEST_STUB);
    if (code == NULL)
        return False;
    stub->count = 0;
    if (VG_(memcmp)(code, "\xf3\x0f\x1e\xfa", LANDING_LENGTH) == 0)
        code += stub->lengths[stub->count++] = LANDING_LENGTH;
    const UInt prefix_length = code[0] == 0xf2;
    Int distance;
    stub->load = stub->count++;
    stub->lengths[stub->load] = prefix_length + 2 + sizeof distance;
    __builtin_memcpy(&distance, code + prefix_length + 2, sizeof distance);
    stub->slot = (Addr)code + stub->lengths[stub->load] + distance;
    return code[prefix_length] == 0xff && code[prefix_length + 1] == 0x25;
}

void arch_add_stub_writes(IRSB *out, const Stub *stub, Addr target)
{
    (void)out, (void)stub, (void)target;
}

Bool arch_is_in_stub(Addr address)
{
    return arch_decode_stub(address, &(Stub){0});
}

Bool arch_is_veneer(Addr address)
{
    (void)address;
    return False;
}
