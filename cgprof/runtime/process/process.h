/* The life of the process: its system calls, its mappings, fork, exec and exit. */
#ifndef CGPROF_RUNTIME_PROCESS_PROCESS_H
#define CGPROF_RUNTIME_PROCESS_PROCESS_H

#include "arch/syscalls.h"
#include "runtime/state/parts.h"

/* `on_failed_exec` takes back the part that was written for the exec. */
void process_init(void (*on_failed_exec)(void));

/* Negative unless the program has asked to exit. The core always reports 0. */
Int process_exit_status(void);

/* Callbacks of the core. */
void process_before_syscall(ThreadId tid, Syscall syscall, const UWord *arguments);
void process_after_syscall(ThreadId tid, Syscall syscall);
void process_on_startup_mapping(Addr start, SizeT size, Bool readable, Bool writable,
                                Bool executable, ULong debug_info);
void process_on_remap(Addr from, Addr to, SizeT size);
void process_on_mmap(Addr start, SizeT size, Bool readable, Bool writable, Bool executable,
                     ULong debug_info);
void process_on_munmap(Addr start, SizeT size);
void process_on_brk(Addr start, SizeT size, ThreadId tid);
void process_on_exit(Int exit_code);

/* Writes the profile and exits with 0, while no translated code runs. */
__attribute__((noreturn)) void process_end_early(void);

/* Whether this is the process that the user started. */
Bool process_is_first(void);
/* Calls back with the warnings that only the end of a program can give. */
void process_each_warning(PartKind kind, void (*report)(const HChar *warning));

#endif
