/* The registers, and which of them hold the arguments and results of calls and system calls. */
#ifndef CGPROF_ARCH_AMD64_REGISTERS_H
#define CGPROF_ARCH_AMD64_REGISTERS_H

#include "arch/registers.h"

#include "libvex_guest_amd64.h"

typedef VexGuestAMD64State Registers;

enum {
    ARCH_SP_OFFSET = offsetof(Registers, guest_RSP),
    ARCH_FRAME_POINTER_OFFSET = offsetof(Registers, guest_RBP),
    ARCH_IP_OFFSET = offsetof(Registers, guest_RIP),
    ARCH_SPARE_OFFSET = offsetof(Registers, pad0), /* 32 bits, in reach of a one-byte offset */
    ARCH_DISCARD_START_OFFSET = offsetof(Registers, guest_CMSTART),
    ARCH_DISCARD_SIZE_OFFSET = offsetof(Registers, guest_CMLEN),
    ARCH_FIRST_REGISTER_OFFSET = offsetof(Registers, guest_RAX), /* the host's fields come first */
    ARCH_SIGNAL_INFO_OFFSET = offsetof(Registers, guest_RSI),    /* when a handler starts */
    ARCH_SYSCALL_NUMBER_OFFSET = offsetof(Registers, guest_RAX),
    ARCH_SYSCALL_RESULT_OFFSET = offsetof(Registers, guest_RAX),
    ARCH_SYSCALL_ARGUMENTS = 6,
    ARCH_CLONE_CHILD_ID_ARGUMENT = 3
};

#define ARCH_CALL_ARGUMENTS 6
#define ARCH_PLATFORM "x86_64" /* for the auxiliary vector */

static inline Addr arch_sp(const Registers *registers)
{
    return registers->guest_RSP;
}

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

/* An address in the C library's record of a thread, near what pthread_join writes. */
static inline Addr arch_thread_descriptor(ThreadId tid)
{
    return arch_register(tid, offsetof(Registers, guest_FS_CONST));
}

static inline Int arch_syscall_argument_offset(UInt index)
{
    static const Int offsets[ARCH_SYSCALL_ARGUMENTS] = {
        offsetof(Registers, guest_RDI), offsetof(Registers, guest_RSI),
        offsetof(Registers, guest_RDX), offsetof(Registers, guest_R10),
        offsetof(Registers, guest_R8),  offsetof(Registers, guest_R9)};
    return offsets[index];
}

#endif
