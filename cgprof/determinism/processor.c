#include "determinism/processor.h"

#include "options/options.h"
#include "determinism/clocks.h"
#include "determinism/random.h"
#include "runtime/state/live.h"

#define V2_FEATURES (VEX_HWCAPS_AMD64_SSE3 | VEX_HWCAPS_AMD64_SSSE3 | VEX_HWCAPS_AMD64_CX16)
#define V3_FEATURES                                                                                \
    (V2_FEATURES | VEX_HWCAPS_AMD64_AVX | VEX_HWCAPS_AMD64_AVX2 | VEX_HWCAPS_AMD64_BMI |           \
     VEX_HWCAPS_AMD64_LZCNT | VEX_HWCAPS_AMD64_F16C)

void processor_init(void)
{
    VexArch architecture;
    VexArchInfo host;
    VG_(machine_get_VexArchInfo)(&architecture, &host);
    if (options.cpu == CPU_V3 && (host.hwcaps & V3_FEATURES) != V3_FEATURES)
        options_refuse("--cpu=x86-64-v3", "this host cannot run it; use --cpu=x86-64-v2");
    if (options.cpu == CPU_V2 && (host.hwcaps & V2_FEATURES) != V2_FEATURES)
        options_refuse("--cpu=x86-64-v2", "this host cannot run it; use --cpu=host");
}

/* VEX's own models of a Westmere and a Haswell, without what it would take from the host. */
static void identify(Registers *registers)
{
    if (options.cpu == CPU_V2)
        amd64g_dirtyhelper_CPUID_sse42_and_cx16(registers);
    else
        amd64g_dirtyhelper_CPUID_avx2(registers, /* F16C */ 1, /* RDRAND */ 0, /* RDSEED */ 0,
                                      /* LZCNT */ 1);
}

static ULong read_counter(Guest *guest)
{
    live = guest;
    return clocks_origin(VKI_CLOCK_MONOTONIC) + clocks_read();
}

static void read_counter_and_core(Guest *guest)
{
    const ULong ticks = read_counter(guest);
    guest->registers.guest_RAX = (UInt)ticks;
    guest->registers.guest_RDX = ticks >> 32;
    guest->registers.guest_RCX = 0;
}

/* 32 bits, and above them the carry flag, which means success. */
static ULong read_random(void)
{
    return 1ULL << 32 | (UInt)random_next(VG_(get_running_tid)());
}

static Bool is_helper(const IRDirty *call, const HChar *glob)
{
    return VG_(string_match)(glob, call->cee->name);
}

static void redirect(IRDirty *call, void *helper)
{
    call->cee = mkIRCallee(0, "cgprof", VG_(fnptr_to_fnentry)(helper));
}

void processor_pin_call(IRDirty *call)
{
    if (options.cpu != CPU_HOST && is_helper(call, "*_CPUID_*"))
        redirect(call, identify);
    if (!options.deterministic)
        return;
    if (is_helper(call, "*_RDRAND") || is_helper(call, "*_RDSEED")) {
        redirect(call, read_random);
    } else if (is_helper(call, "*_RDTSCP")) {
        redirect(call, read_counter_and_core);
    } else if (is_helper(call, "*_RDTSC")) {
        redirect(call, read_counter);
        call->args = mkIRExprVec_1(IRExpr_GSPTR());
        live_declare_use(call);
    }
}
