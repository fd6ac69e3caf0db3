/* Keeps the clocks in the host's registers while translated code runs, from r12 up. In memory, each
 * block's addition would wait for that of the block before.
 *
 * Everywhere else they are in the guest state. So a translation loads them when the core enters it,
 * and saves them before it calls a helper or leaves for the core; fault_points.h does at a fault.
 * C code preserves these registers. */
#ifndef CGPROF_BACKEND_AMD64_HOST_CLOCK_REGISTERS_H
#define CGPROF_BACKEND_AMD64_HOST_CLOCK_REGISTERS_H

#include "backend/amd64/host/assembler.h"
#include "runtime/state/live.h"

enum {
    CLOCK_CALL_SIZE = 7
};

static inline HostRegister clock_register(Event event)
{
    return HOST_R12 + event;
}

/* Takes them from VEX. False if its registers are not as expected. */
Bool clock_registers_reserve(void);

/* These leave the host's flags alone. The last two take CLOCK_CALL_SIZE bytes, for cold code. */
void clock_registers_write_save(Assembler *code);
void clock_registers_call_save(Assembler *code);
void clock_registers_call_load(Assembler *code);

void clock_registers_save_from(const struct vki_sigcontext *host, Guest *guest);

#endif
