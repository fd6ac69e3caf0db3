/* Instructions that need special care. */
#ifndef CGPROF_ARCH_AMD64_INSTRUCTIONS_H
#define CGPROF_ARCH_AMD64_INSTRUCTIONS_H

#include "base/memory.h"

#define ARCH_SYSCALL_LENGTH 2
#define ARCH_ADDS_TO_MEMORY True /* in one instruction that is not atomic */
#define ARCH_HAS_LOAD_LINKED False
#define ARCH_VEX_PASSES_STATE True /* whether Iex_GSPTR can be compiled */

/* Whether it is a division that can raise SIGFPE. */
static inline Bool arch_operation_may_trap(IROp operation)
{
    return operation == Iop_DivModU64to32 || operation == Iop_DivModS64to32 ||
           operation == Iop_DivModU128to64 || operation == Iop_DivModS128to64;
}

/* How control leaves a superblock at its end. */
static inline IRJumpKind arch_jump_kind(const IRSB *superblock)
{
    return superblock->jumpkind;
}

/* Whether a loop runs this instruction to wait, apart from those that VEX ends with Ijk_Yield. */
static inline Bool arch_is_pause(Addr address)
{
    (void)address;
    return False;
}

/* A warning for the user about an instruction that VEX cannot decode, or NULL. */
static inline const HChar *arch_explain_undecodable(Addr address)
{
    const UChar avx_512_prefix = 0x62, *code = client_readable(address, 1);
    return code != NULL && *code == avx_512_prefix
               ? "the program uses AVX-512, which Valgrind cannot run, and gets SIGILL. Build it "
                 "for -march=x86-64-v3, or with -mno-avx512f, instead of -march=native"
               : NULL;
}

#endif
