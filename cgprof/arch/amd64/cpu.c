#include "arch/cpu.h"

#include "arch/amd64/registers.h"
#include "cgprof_format.h"

enum {
    CPU_V2 = CPU_HOST + 1,
    CPU_V3
};

#define V2_FEATURES (VEX_HWCAPS_AMD64_SSE3 | VEX_HWCAPS_AMD64_SSSE3 | VEX_HWCAPS_AMD64_CX16)
#define V3_FEATURES                                                                                \
    (V2_FEATURES | VEX_HWCAPS_AMD64_AVX | VEX_HWCAPS_AMD64_AVX2 | VEX_HWCAPS_AMD64_BMI |           \
     VEX_HWCAPS_AMD64_LZCNT | VEX_HWCAPS_AMD64_F16C)

/* VEX's CPU models, which are not public. Its versions differ in how many arguments they read. */
extern void amd64g_dirtyhelper_CPUID_sse42_and_cx16(Registers *registers);
extern void amd64g_dirtyhelper_CPUID_avx2(Registers *registers, ULong f16c, ULong rdrand,
                                          ULong rdseed, ULong lzcnt);

const HChar arch_name[] = CGPROF_ARCHITECTURE_X86_64;
const HChar *const arch_cpu_names[] = {"host", "x86-64-v2", "x86-64-v3", NULL};
const HChar arch_cpu_choices[] = "x86-64-v2, x86-64-v3 or host";
const CpuModel arch_deterministic_cpu = CPU_V3;
const Bool arch_core_finds_caches = True;

static PinnedCpu pinned;

const HChar *arch_pin_cpu(PinnedCpu cpu)
{
    VexArch architecture;
    VexArchInfo host;
    VG_(machine_get_VexArchInfo)(&architecture, &host);
    pinned = cpu;
    if (cpu.model == CPU_V3 && (host.hwcaps & V3_FEATURES) != V3_FEATURES)
        return "this host cannot run it; use --cpu=x86-64-v2";
    if (cpu.model == CPU_V2 && (host.hwcaps & V2_FEATURES) != V2_FEATURES)
        return "this host cannot run it; use --cpu=host";
    return NULL;
}

/* Those of every CPU model that VEX offers. */
UWord arch_features(void)
{
    return 0xbfebfbff;
}

void arch_describe_core(XArray *text, ULong core, ULong count)
{
    VG_(xaprintf)
    (text,
     "processor\t: %llu\nmodel name\t: cgprof\nphysical id\t: 0\nsiblings\t: %llu\n"
     "core id\t\t: %llu\ncpu cores\t: %llu\n\n",
     core, count, core, count);
}

/* VEX's own models of a Westmere and a Haswell, without what it would take from the host. */
static void identify(Registers *registers)
{
    if (pinned.model == CPU_V2)
        amd64g_dirtyhelper_CPUID_sse42_and_cx16(registers);
    else
        amd64g_dirtyhelper_CPUID_avx2(registers, /* F16C */ 1, /* RDRAND */ 0, /* RDSEED */ 0,
                                      /* LZCNT */ 1);
}

static void read_counter_and_core(Registers *registers)
{
    const ULong ticks = pinned.read_counter(registers);
    registers->guest_RAX = (UInt)ticks;
    registers->guest_RDX = ticks >> 32;
    registers->guest_RCX = 0;
}

/* 32 bits, and above them the carry flag, which means success. */
static ULong read_random(void)
{
    return 1ULL << 32 | (UInt)pinned.read_random();
}

Bool arch_pin_call(IRDirty *call)
{
    if (pinned.model != CPU_HOST && call_is_to(call, "*_CPUID_*")) {
        call_redirect(call, identify);
    } else if (pinned.read_random != NULL &&
               (call_is_to(call, "*_RDRAND") || call_is_to(call, "*_RDSEED"))) {
        call_redirect(call, read_random);
    } else if (pinned.read_counter != NULL && call_is_to(call, "*_RDTSCP")) {
        call_redirect(call, read_counter_and_core);
    } else if (pinned.read_counter != NULL && call_is_to(call, "*_RDTSC")) {
        call_redirect(call, pinned.read_counter);
        call->args = mkIRExprVec_1(IRExpr_GSPTR());
        return True;
    }
    return False;
}
