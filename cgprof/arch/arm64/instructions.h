/* Instructions that need special care. */
#ifndef CGPROF_ARCH_ARM64_INSTRUCTIONS_H
#define CGPROF_ARCH_ARM64_INSTRUCTIONS_H

#include "base/memory.h"

#define ARCH_SYSCALL_LENGTH 4
#define ARCH_ADDS_TO_MEMORY False /* in one instruction that is not atomic */
#define ARCH_HAS_LOAD_LINKED True
#define ARCH_VEX_PASSES_STATE False /* whether Iex_GSPTR can be compiled */

/* Whether it is a division that can raise SIGFPE. Here one by zero gives zero. */
static inline Bool arch_operation_may_trap(IROp operation)
{
    (void)operation;
    return False;
}

/* How control leaves a superblock at its end. VEX takes a plain `b` for a call. */
static inline IRJumpKind arch_jump_kind(const IRSB *superblock)
{
    if (superblock->jumpkind != Ijk_Call)
        return superblock->jumpkind;
    IRStmt *const *last = &superblock->stmts[superblock->stmts_used - 1];
    while ((*last)->tag != Ist_IMark)
        last--;
    const UInt opcode_mask = 0xfc000000, branch = 0x14000000;
    return (*(const UInt *)(*last)->Ist.IMark.addr & opcode_mask) == branch ? Ijk_Boring : Ijk_Call;
}

/* Whether a loop runs this instruction to wait, apart from those that VEX ends with Ijk_Yield. Most
 * cores ignore yield, so Rust and others use isb. Before mrs, that only orders a reading. */
static inline Bool arch_is_pause(Addr address)
{
    const UInt wfe = 0xd503205f, isb = 0xd5033fdf, mrs_mask = 0xfff00000, mrs = 0xd5300000;
    const UInt *code = client_readable(address, sizeof *code);
    if (code == NULL || *code != isb)
        return code != NULL && *code == wfe;
    const UInt *next = client_readable(address + sizeof *code, sizeof *next);
    return next == NULL || (*next & mrs_mask) != mrs;
}

/* A warning for the user about an instruction that VEX cannot decode, or NULL. */
static inline const HChar *arch_explain_undecodable(Addr address)
{
    const UInt group_mask = 0xf << 25, sve = 0x2 << 25;
    const UInt *code = client_readable(address, sizeof *code);
    return code != NULL && (*code & group_mask) == sve
               ? "the program uses SVE, which Valgrind cannot run, and gets SIGILL. Build it for "
                 "-march=armv8.1-a instead of -mcpu=native"
               : NULL;
}

#endif
