#include "determinism/pins/cores.h"

#include "arch/cpu.h"
#include "base/memory.h"
#include "options/options.h"

enum {
    WORD_BITS = 8 * sizeof(UWord)
};

Word cores_answer(const Call *call)
{
    return call->syscall == SYSCALL_SCHED_SETAFFINITY ? 0 : CALL_UNANSWERED;
}

static void pin_affinity(const Call *call, UWord written)
{
    const SizeT size = VG_ROUNDUP(options.cores, WORD_BITS) / 8;
    UWord *mask = client_writable(call->arguments[2], VG_MAX(size, written));
    if (mask == NULL || size > (UInt)call->arguments[1]) {
        call_set_result(call->tid, -VKI_EINVAL);
        return;
    }
    VG_(memset)(mask, 0, VG_MAX(size, written));
    for (ULong core = 0; core < options.cores; core++)
        mask[core / WORD_BITS] |= 1UL << core % WORD_BITS;
    call_set_result(call->tid, (Word)size);
}

void cores_after_call(const Call *call, UWord result)
{
    static const UInt first = 0;
    if (call->syscall == SYSCALL_SCHED_GETAFFINITY) {
        pin_affinity(call, result);
    } else if (call->syscall == SYSCALL_GETCPU) {
        client_store(call->arguments[0], &first, sizeof first);
        client_store(call->arguments[1], &first, sizeof first);
    }
}

Bool cores_describe(const HChar *path, XArray *text)
{
    const ULong count = options.cores;
    if (VG_STREQ(path, "/sys/devices/system/cpu/online") ||
        VG_STREQ(path, "/sys/devices/system/cpu/possible") ||
        VG_STREQ(path, "/sys/devices/system/cpu/present")) {
        VG_(xaprintf)(text, count > 1 ? "0-%llu\n" : "%llu\n", count - 1);
        return True;
    }
    if (VG_STREQ(path, "/proc/cpuinfo")) {
        for (ULong core = 0; core < count; core++)
            arch_describe_core(text, core, count);
        return True;
    }
    /* Runtimes find a container's CPU quota by this file, and would use fewer cores. */
    return count > 1 && VG_STREQ(path, "/proc/self/cgroup");
}
