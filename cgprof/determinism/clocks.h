/* Virtual time, in nanoseconds since the first process started.
 *
 * It gains a microsecond at each reading, 10 ms for each 10 million instructions, and the length of
 * each wait that runs out. The coarse step lets a program that waits for work to take time finish,
 * while a small change to the program seldom changes a reading. */
#ifndef CGPROF_DETERMINISM_CLOCKS_H
#define CGPROF_DETERMINISM_CLOCKS_H

#include "arch/syscalls.h"
#include "base/valgrind.h"

#define NANOSECONDS 1000000000ULL

void clocks_init(void);
/* Does not count as a reading. */
ULong clocks_now(void);
ULong clocks_read(void);
void clocks_advance_to(ULong time);
/* What a clock shows at virtual time 0. */
ULong clocks_origin(vki_clockid_t clock);
/* The clock that a time was probably read from. */
vki_clockid_t clocks_guess(ULong time);

/* Saturates, and is 0 for a negative time. */
ULong nanoseconds_of(struct vki_timespec time);
struct vki_timespec timespec_of(ULong nanoseconds);

/* Replaces what a successful call said of the time. */
void clocks_after_syscall(ThreadId tid, Syscall syscall, const UWord *arguments, UWord result);

#endif
