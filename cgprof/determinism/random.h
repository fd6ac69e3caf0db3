/* Seeded randomness. Each thread has its own stream, so that what one gets does not depend on when
 * the others ask. */
#ifndef CGPROF_DETERMINISM_RANDOM_H
#define CGPROF_DETERMINISM_RANDOM_H

#include "arch/syscalls.h"
#include "base/valgrind.h"

/* A new thread, or a forked child's only one, branches off the stream of the one that made it. */
void random_start_thread(ThreadId parent, ThreadId child);
ULong random_next(ThreadId tid);
void random_fill(ThreadId tid, void *bytes, SizeT size);
/* Replaces what getrandom, /dev/random and /dev/urandom gave. */
void random_after_syscall(ThreadId tid, Syscall syscall, const UWord *arguments, UWord result);

#endif
