/* The processors that a program can be shown, and the instructions that would differ from run to
 * run. */
#ifndef CGPROF_ARCH_CPU_H
#define CGPROF_ARCH_CPU_H

#include "base/valgrind.h"

/* An index into arch_cpu_names. */
typedef UInt CpuModel;

enum {
    CPU_HOST
};

extern const HChar arch_name[];
extern const HChar *const arch_cpu_names[]; /* NULL ends it */
extern const HChar arch_cpu_choices[];      /* the names, for a message */
extern const CpuModel arch_deterministic_cpu;
extern const Bool arch_core_finds_caches; /* those of the host */

typedef struct {
    CpuModel model;
    /* These are NULL to leave the real ones. `guest` is the thread's state. */
    ULong (*read_counter)(void *guest);
    ULong (*read_random)(void);
} PinnedCpu;

/* Returns why this host cannot run it, or NULL. */
const HChar *arch_pin_cpu(PinnedCpu cpu);
/* AT_HWCAP of that CPU. */
UWord arch_features(void);
/* Appends the paragraph of /proc/cpuinfo on one of `count` cores. */
void arch_describe_core(XArray *text, ULong core, ULong count);
/* Sends one of VEX's own helper calls to the pinned CPU, if it concerns that. Returns whether the
 * call is given the guest state now, and was not before. */
Bool arch_pin_call(IRDirty *call);

static inline Bool call_is_to(const IRDirty *call, const HChar *glob)
{
    return VG_(string_match)(glob, call->cee->name);
}

static inline void call_redirect(IRDirty *call, void *helper)
{
    call->cee = mkIRCallee(0, "cgprof", VG_(fnptr_to_fnentry)(helper));
}

#endif
