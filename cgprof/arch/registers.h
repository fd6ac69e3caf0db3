/* The registers of a thread that is not running translated code. */
#ifndef CGPROF_ARCH_REGISTERS_H
#define CGPROF_ARCH_REGISTERS_H

#include "base/valgrind.h"

static inline UWord arch_register(ThreadId tid, Int offset)
{
    UWord value;
    VG_(get_shadow_regs_area)(tid, (UChar *)&value, 0, offset, sizeof value);
    return value;
}

static inline void arch_set_register(ThreadId tid, Int offset, UWord value)
{
    VG_(set_shadow_regs_area)(tid, 0, offset, sizeof value, (const UChar *)&value);
}

#endif
