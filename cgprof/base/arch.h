/* Everything that is specific to x86-64. */
#ifndef CGPROF_BASE_ARCH_H
#define CGPROF_BASE_ARCH_H

#include "base/valgrind.h"

#include "libvex_guest_amd64.h"

typedef VexGuestAMD64State Registers;

enum {
    ARCH_SP_OFFSET = offsetof(Registers, guest_RSP),
    ARCH_FRAME_POINTER_OFFSET = offsetof(Registers, guest_RBP),
    ARCH_IP_OFFSET = offsetof(Registers, guest_RIP),
    ARCH_RETURN_ADDRESS_SIZE = 8,
    ARCH_BINDER_ARGUMENTS_SIZE = 16, /* what the PLT pushes for the lazy binder */
    ARCH_PLT_ENTRY_SIZE = 16,
    ARCH_LONGEST_STUB = 11
};

static inline Addr arch_sp(const Registers *registers)
{
    return registers->guest_RSP;
}

/* One of a call's first three integer arguments. */
static inline UWord arch_argument(const Registers *registers, UInt index)
{
    return index == 0   ? registers->guest_RDI
           : index == 1 ? registers->guest_RSI
                        : registers->guest_RDX;
}

static inline UWord arch_result(const Registers *registers)
{
    return registers->guest_RAX;
}

/* Whether the code is `[endbr64] [bnd] jmp *SLOT(%rip)`, as in .plt.sec, .plt.got and .iplt. */
static inline Bool arch_is_stub(const UChar code[ARCH_LONGEST_STUB])
{
    if (VG_(memcmp)(code, "\xf3\x0f\x1e\xfa", 4) == 0)
        code += 4;
    if (code[0] == 0xf2)
        code++;
    return code[0] == 0xff && code[1] == 0x25;
}

#endif
