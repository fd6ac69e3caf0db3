/* A program learns of the CPU from AT_HWCAP and, with a later Valgrind, from the ID registers. VEX
 * runs the instructions of both models on any host. */
#include "arch/cpu.h"

#include <elf.h>

#include "cgprof_format.h"

enum {
    CPU_V8_0 = CPU_HOST + 1,
    CPU_V8_1
};

enum {
    FEATURE_FP = 1 << 0,
    FEATURE_ASIMD = 1 << 1,
    FEATURE_AES = 1 << 3,
    FEATURE_PMULL = 1 << 4,
    FEATURE_SHA1 = 1 << 5,
    FEATURE_SHA2 = 1 << 6,
    FEATURE_CRC32 = 1 << 7,
    FEATURE_ATOMICS = 1 << 8
};

enum {
    V8_1_INSTRUCTION_SETS = 0x211120, /* ID_AA64ISAR0_EL1 with the features above */
    ZEROING_IS_FORBIDDEN = 1 << 4,    /* DCZID_EL0: the size of dc zva's block is the host's */
    NANOSECONDS_IN_A_SECOND = 1000000000
};

const HChar arch_name[] = CGPROF_ARCHITECTURE_ARM64;
const HChar *const arch_cpu_names[] = {"host", "armv8-a", "armv8.1-a", NULL};
const HChar arch_cpu_choices[] = "armv8-a, armv8.1-a or host";
const CpuModel arch_deterministic_cpu = CPU_V8_1;

static PinnedCpu pinned;
static UWord features = FEATURE_FP | FEATURE_ASIMD;

const HChar *arch_pin_cpu(PinnedCpu cpu)
{
    pinned = cpu;
    if (cpu.model == CPU_V8_1)
        features |= FEATURE_AES | FEATURE_PMULL | FEATURE_SHA1 | FEATURE_SHA2 | FEATURE_CRC32 |
                    FEATURE_ATOMICS;
    for (UWord *entry = VG_(client_auxv); entry[0] != AT_NULL; entry += 2) {
        if (entry[0] == AT_HWCAP && cpu.model == CPU_HOST)
            features = entry[1];
        else if (entry[0] == AT_HWCAP)
            entry[1] = features;
        else if (entry[0] == AT_HWCAP2 && cpu.model != CPU_HOST)
            entry[1] = 0;
    }
    return NULL;
}

UWord arch_features(void)
{
    return features;
}

static ULong identity(ULong value)
{
    return value;
}

static void answer(IRDirty *call, ULong value)
{
    call_redirect(call, identity);
    call->args = mkIRExprVec_1(IRExpr_Const(IRConst_U64(value)));
}

Bool arch_pin_call(IRDirty *call)
{
    if (pinned.read_counter != NULL && call_is_to(call, "*_MRS_CNTVCT_EL0")) {
        call_redirect(call, pinned.read_counter);
        call->args = mkIRExprVec_1(IRExpr_GSPTR());
        return True;
    }
    if (pinned.read_counter != NULL && call_is_to(call, "*_MRS_CNTFRQ_EL0"))
        answer(call, NANOSECONDS_IN_A_SECOND);
    else if (pinned.model == CPU_HOST)
        return False;
    else if (call_is_to(call, "*_MRS_DCZID_EL0"))
        answer(call, ZEROING_IS_FORBIDDEN);
    else if (call_is_to(call, "*_MRS_ID_AA64ISAR0_EL1"))
        answer(call, pinned.model == CPU_V8_1 ? V8_1_INSTRUCTION_SETS : 0);
    else if (call_is_to(call, "*_MRS_ID_*") || call_is_to(call, "*_MRS_MIDR_EL1"))
        answer(call, 0); /* no maker, and nothing beyond the base architecture */
    return False;
}
