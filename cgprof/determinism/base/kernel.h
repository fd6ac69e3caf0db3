/* The tool's own system calls, and the constants of Linux that Valgrind's headers lack. */
#ifndef CGPROF_DETERMINISM_BASE_KERNEL_H
#define CGPROF_DETERMINISM_BASE_KERNEL_H

#include "base/valgrind.h"

enum {
    LINUX_EDEADLK = 35,
    LINUX_ETIMEDOUT = 110,
    LINUX_EINPROGRESS = 115,
    LINUX_POLLPRI = 0x2,
    LINUX_SO_PEERCRED = 17,
    LINUX_SI_TIMER = -2,
    LINUX_SIGEV_NONE = 1,
    LINUX_SIGEV_THREAD_ID = 4,
    LINUX_TIMER_ABSTIME = 1
};

/* The result, or a negative error. */
static inline Word kernel_call(UWord number, const UWord arguments[static 6])
{
    const SysRes result = VG_(do_syscall)(number, arguments[0], arguments[1], arguments[2],
                                          arguments[3], arguments[4], arguments[5], 0, 0);
    return sr_isError(result) ? -(Word)sr_Err(result) : (Word)sr_Res(result);
}

/* KERNEL(close, fd). Arguments that are left out are 0. */
#define KERNEL(name, ...) kernel_call(__NR_##name, (const UWord[6]){__VA_ARGS__})

/* Returns how many are ready. The time-out is in nanoseconds. */
Word kernel_poll(struct vki_pollfd *files, UWord count, ULong timeout);
Bool kernel_is_ready(Int fd, Short events, ULong timeout);
/* Reads the start of a small file as a string, which is empty if there is no such file. */
void kernel_read_file(const HChar *path, HChar *text, Int capacity);

#endif
