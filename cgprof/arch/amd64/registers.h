/* What is specific to x86-64, apart from the code that backend/amd64/machine_code.c writes and the
 * instructions that determinism/processor.c pins. */
#ifndef CGPROF_ARCH_AMD64_REGISTERS_H
#define CGPROF_ARCH_AMD64_REGISTERS_H

#include "base/valgrind.h"

#include "libvex_guest_amd64.h"

typedef VexGuestAMD64State Registers;

enum {
    ARCH_SP_OFFSET = offsetof(Registers, guest_RSP),
    ARCH_FRAME_POINTER_OFFSET = offsetof(Registers, guest_RBP),
    ARCH_IP_OFFSET = offsetof(Registers, guest_RIP),
    ARCH_SPARE_OFFSET = offsetof(Registers, pad0), /* 32 bits, in reach of a one-byte offset */
    ARCH_FLAGS_OPERATION_OFFSET = offsetof(Registers, guest_CC_OP),
    ARCH_DISCARD_START_OFFSET = offsetof(Registers, guest_CMSTART),
    ARCH_DISCARD_SIZE_OFFSET = offsetof(Registers, guest_CMLEN),
    ARCH_AVX_512_PREFIX = 0x62,
    ARCH_RETURN_ADDRESS_SIZE = 8,
    ARCH_BINDER_ARGUMENTS_SIZE = 16, /* what the PLT pushes for the lazy binder */
    ARCH_SYSCALL_ARGUMENTS = 6,
    ARCH_PLT_ENTRY_SIZE = 16,
    ARCH_LONGEST_STUB = 11
};

/* For the auxiliary vector. The features are those of every CPU model that VEX offers. */
#define ARCH_PLATFORM "x86_64"
#define ARCH_HWCAP 0xbfebfbffUL

/* VEX's CPU models. Its versions differ in how many of the arguments they read. */
extern void amd64g_dirtyhelper_CPUID_sse42_and_cx16(Registers *registers);
extern void amd64g_dirtyhelper_CPUID_avx2(Registers *registers, ULong f16c, ULong rdrand,
                                          ULong rdseed, ULong lzcnt);

/* Whether the flags after one of VEX's operations do not depend on the operand at this offset. */
static inline Bool arch_flags_ignore(ULong operation, Int offset)
{
    const Bool adds_or_subtracts = 1 <= operation && operation <= 8;
    const Bool is_logical = 17 <= operation && operation <= 20;
    return (offset == offsetof(Registers, guest_CC_NDEP) && (adds_or_subtracts || is_logical)) ||
           (offset == offsetof(Registers, guest_CC_DEP2) && is_logical);
}

static inline Addr arch_sp(const Registers *registers)
{
    return registers->guest_RSP;
}

#define ARCH_CALL_ARGUMENTS 6

/* A call's integer or pointer argument, numbered from 1. */
static inline UWord arch_argument(const Registers *registers, UInt number)
{
    static const UChar offsets[ARCH_CALL_ARGUMENTS] = {
        offsetof(Registers, guest_RDI), offsetof(Registers, guest_RSI),
        offsetof(Registers, guest_RDX), offsetof(Registers, guest_RCX),
        offsetof(Registers, guest_R8),  offsetof(Registers, guest_R9)};
    return *(const UWord *)((const UChar *)registers + offsets[number - 1]);
}

static inline UWord arch_result(const Registers *registers)
{
    return registers->guest_RAX;
}

static inline UWord arch_syscall_number(const Registers *registers)
{
    return registers->guest_RAX;
}

static inline Int arch_syscall_argument_offset(UInt index)
{
    static const Int offsets[ARCH_SYSCALL_ARGUMENTS] = {
        offsetof(Registers, guest_RDI), offsetof(Registers, guest_RSI),
        offsetof(Registers, guest_RDX), offsetof(Registers, guest_R10),
        offsetof(Registers, guest_R8),  offsetof(Registers, guest_R9)};
    return offsets[index];
}

static inline ULong *arch_syscall_argument(Registers *registers, UInt index)
{
    return (ULong *)((UChar *)registers + arch_syscall_argument_offset(index));
}

/* For a thread that is not running translated code. */
static inline void arch_set_register(ThreadId tid, Int offset, UWord value)
{
    VG_(set_shadow_regs_area)(tid, 0, offset, sizeof value, (const UChar *)&value);
}

static inline void arch_set_syscall_result(ThreadId tid, UWord value)
{
    arch_set_register(tid, offsetof(Registers, guest_RAX), value);
}

/* `[endbr64] [bnd] jmp *SLOT(%rip)`, as every PLT entry starts. */
typedef struct {
    UInt landing_length; /* of the endbr64, or 0 */
    UInt jump_length;
    Addr slot;
} Stub;

/* The code is ARCH_LONGEST_STUB readable bytes, at their own address. */
static inline Bool arch_decode_stub(const UChar *code, Stub *stub)
{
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
