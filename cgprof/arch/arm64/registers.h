/* The registers, and which of them hold the arguments and results of calls and system calls. */
#ifndef CGPROF_ARCH_ARM64_REGISTERS_H
#define CGPROF_ARCH_ARM64_REGISTERS_H

#include "arch/registers.h"

#include "libvex_guest_arm64.h"

typedef VexGuestARM64State Registers;

enum {
    ARCH_SP_OFFSET = offsetof(Registers, guest_XSP),
    ARCH_FRAME_POINTER_OFFSET = offsetof(Registers, guest_X29),
    ARCH_IP_OFFSET = offsetof(Registers, guest_PC),
    ARCH_SPARE_OFFSET = offsetof(Registers, pad0), /* 32 bits */
    ARCH_DISCARD_START_OFFSET = offsetof(Registers, guest_CMSTART),
    ARCH_DISCARD_SIZE_OFFSET = offsetof(Registers, guest_CMLEN),
    ARCH_FIRST_REGISTER_OFFSET = offsetof(Registers, guest_X0), /* the host's fields come first */
    ARCH_SIGNAL_INFO_OFFSET = offsetof(Registers, guest_X1),    /* when a handler starts */
    ARCH_SYSCALL_NUMBER_OFFSET = offsetof(Registers, guest_X8),
    ARCH_SYSCALL_RESULT_OFFSET = offsetof(Registers, guest_X0),
    ARCH_SYSCALL_ARGUMENTS = 6,
    ARCH_CLONE_CHILD_ID_ARGUMENT = 4
};

#define ARCH_CALL_ARGUMENTS 8
#define ARCH_PLATFORM "aarch64" /* for the auxiliary vector */

static inline Addr arch_sp(const Registers *registers)
{
    return registers->guest_XSP;
}

/* A call's integer or pointer argument, numbered from 1. */
static inline UWord arch_argument(const Registers *registers, UInt number)
{
    return ((const UWord *)((const UChar *)registers + ARCH_FIRST_REGISTER_OFFSET))[number - 1];
}

static inline UWord arch_result(const Registers *registers)
{
    return registers->guest_X0;
}

/* An address in the C library's record of a thread, near what pthread_join writes. The record ends
 * where the thread pointer is. */
static inline Addr arch_thread_descriptor(ThreadId tid)
{
    const Addr id_to_end_in_glibc = 0x670;
    return arch_register(tid, offsetof(Registers, guest_TPIDR_EL0)) - id_to_end_in_glibc;
}

static inline Int arch_syscall_argument_offset(UInt index)
{
    return (Int)(ARCH_FIRST_REGISTER_OFFSET + index * sizeof(UWord));
}

#endif
