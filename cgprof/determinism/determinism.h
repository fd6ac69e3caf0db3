/* --deterministic=yes: where the core's events meet the things that are pinned. Without the option
 * none of these does anything. */
#ifndef CGPROF_DETERMINISM_DETERMINISM_H
#define CGPROF_DETERMINISM_DETERMINISM_H

#include "arch/syscalls.h"
#include "base/valgrind.h"

void determinism_init(void);
void determinism_on_create(ThreadId parent, ThreadId child);
void determinism_on_first_instruction(ThreadId tid);
/* Before translated code runs. */
void determinism_on_start(ThreadId tid);
void determinism_on_signal(ThreadId tid, Int signal);
void determinism_on_thread_exit(ThreadId tid);
void determinism_on_process_exit(void);
/* After all else that the tool does before the core makes the call. */
void determinism_before_syscall(Syscall syscall);
void determinism_after_syscall(ThreadId tid, UWord number, const UWord *arguments, SysRes result);
/* Changes a superblock in place, whether or not it is instrumented. */
void determinism_pin_superblock(IRSB *block);

#endif
