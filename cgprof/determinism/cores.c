#include "determinism/cores.h"

#include "arch.h"
#include "base/memory.h"

static const struct {
    const HChar *path;
    const HChar *content;
} files[] = {
    {"/sys/devices/system/cpu/online", "0\n"},
    {"/sys/devices/system/cpu/possible", "0\n"},
    {"/sys/devices/system/cpu/present", "0\n"},
    {"/proc/cpuinfo", "processor\t: 0\nmodel name\t: cgprof\nphysical id\t: 0\nsiblings\t: 1\n"
                      "core id\t\t: 0\ncpu cores\t: 1\n\n"},
};

static void replace_content(UWord fd, UWord open_flags, const HChar *content)
{
    const SysRes copy = valgrind_syscall(__NR_memfd_create, (UWord) "cgprof", 0, 0);
    if (sr_isError(copy))
        return;
    VG_(write)((Int)sr_Res(copy), content, (Int)VG_(strlen)(content));
    VG_(lseek)((Int)sr_Res(copy), 0, VKI_SEEK_SET);
    valgrind_syscall(__NR_dup3, sr_Res(copy), fd, open_flags & VALGRIND_O_CLOEXEC);
    VG_(close)((Int)sr_Res(copy));
}

static void after_open(Addr path_address, UWord flags, UWord fd)
{
    HChar path[64];
    client_copy_string(path, sizeof path, path_address);
    for (UInt i = 0; i < COUNT_OF(files); i++) {
        if (VG_STREQ(path, files[i].path))
            replace_content(fd, flags, files[i].content);
    }
}

static void pin_affinity(ThreadId tid, Addr address, UWord size)
{
    UWord *mask = client_writable(address, size);
    if (mask == NULL)
        return;
    VG_(memset)(mask, 0, size);
    *mask = 1;
    arch_set_syscall_result(tid, sizeof *mask);
}

void cores_after_syscall(ThreadId tid, Syscall syscall, const UWord *arguments, UWord result)
{
    static const UInt first = 0;
    if (syscall == SYSCALL_OPEN) {
        after_open(arguments[0], arguments[1], result);
    } else if (syscall == SYSCALL_OPENAT) {
        after_open(arguments[1], arguments[2], result);
    } else if (syscall == SYSCALL_SCHED_GETAFFINITY) {
        pin_affinity(tid, arguments[2], result);
    } else if (syscall == SYSCALL_GETCPU) {
        client_store(arguments[0], &first, sizeof first);
        client_store(arguments[1], &first, sizeof first);
    }
}
