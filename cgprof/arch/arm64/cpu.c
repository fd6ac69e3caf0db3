/* A program learns of the CPU from AT_HWCAP, /proc/cpuinfo, CTR_EL0 and, with a later Valgrind,
 * the ID registers. VEX runs the instructions of both models on any host. */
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
    LOG2_OF_LINE_SIZE = 6,            /* of both caches, in CTR_EL0 */
    NANOSECONDS_IN_A_SECOND = 1000000000
};

/* As Linux names the bits of AT_HWCAP, up to the last that Valgrind passes on. */
static const HChar *const feature_names[] = {
    "fp",      "asimd", "evtstrm", "aes",   "pmull",    "sha1",  "sha2", "crc32",
    "atomics", "fphp",  "asimdhp", "cpuid", "asimdrdm", "jscvt", "fcma", "lrcpc",
    "dcpop",   "sha3",  "sm3",     "sm4",   "asimddp",  "sha512"};

const HChar arch_name[] = CGPROF_ARCHITECTURE_ARM64;
const HChar *const arch_cpu_names[] = {"host", "armv8-a", "armv8.1-a", NULL};
const HChar arch_cpu_choices[] = "armv8-a, armv8.1-a or host";
const CpuModel arch_deterministic_cpu = CPU_V8_1;
const Bool arch_core_finds_caches = False;

static PinnedCpu pinned;
static UWord features = FEATURE_FP | FEATURE_ASIMD;

const HChar *arch_pin_cpu(PinnedCpu cpu)
{
    pinned = cpu;
    if (cpu.model == CPU_V8_1)
        features |= FEATURE_AES | FEATURE_PMULL | FEATURE_SHA1 | FEATURE_SHA2 | FEATURE_CRC32 |
                    FEATURE_ATOMICS;
    UWord *entry = VG_(client_auxv);
    for (; entry[0] != AT_NULL; entry += 2) {
        if (entry[0] == AT_HWCAP && cpu.model == CPU_HOST)
            features = entry[1];
        else if (entry[0] == AT_HWCAP)
            entry[1] = features;
        else if (entry[0] == AT_HWCAP2 && cpu.model != CPU_HOST)
            entry[1] = 0;
    }
    /* Some libraries read /proc/self/auxv instead, for which the core has made a copy. */
    if (cpu.model != CPU_HOST)
        VG_(do_syscall)
    (__NR_pwrite64, VG_(cl_auxv_fd), (UWord)VG_(client_auxv),
     (entry - VG_(client_auxv)) * sizeof *entry, 0, 0, 0, 0, 0);
    return NULL;
}

UWord arch_features(void)
{
    return features;
}

void arch_describe_core(XArray *text, ULong core, ULong count)
{
    (void)count;
    VG_(xaprintf)(text, "processor\t: %llu\nBogoMIPS\t: 2000.00\nFeatures\t:", core);
    for (UInt bit = 0; bit < COUNT_OF(feature_names); bit++) {
        if (features >> bit & 1)
            VG_(xaprintf)(text, " %s", feature_names[bit]);
    }
    VG_(xaprintf)
    (text, "\nCPU implementer\t: 0x00\nCPU architecture: 8\nCPU variant\t: 0x0\n"
           "CPU part\t: 0x000\nCPU revision\t: 0\n\n");
}

/* What VEX takes from the host is folded into the IR before the tool sees that: the line sizes, by
 * which a JIT flushes its code, and on some hosts other accesses for a store-conditional. */
VexTranslateResult __wrap_LibVEX_Translate(VexTranslateArgs *arguments)
{
    if (pinned.model != CPU_HOST) {
        arguments->archinfo_guest.arm64_dMinLine_lg2_szB = LOG2_OF_LINE_SIZE;
        arguments->archinfo_guest.arm64_iMinLine_lg2_szB = LOG2_OF_LINE_SIZE;
        arguments->abiinfo_both.guest__use_fallback_LLSC = False;
    }
    return __real_LibVEX_Translate(arguments);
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
