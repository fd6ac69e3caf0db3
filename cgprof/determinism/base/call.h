/* A system call that a thread of the program has asked for, and the ways to answer it. */
#ifndef CGPROF_DETERMINISM_BASE_CALL_H
#define CGPROF_DETERMINISM_BASE_CALL_H

#include "arch.h"
#include "arch/syscalls.h"

typedef struct {
    ThreadId tid;
    Syscall syscall;
    UWord number;
    UWord arguments[ARCH_SYSCALL_ARGUMENTS];
} Call;

/* A function that answers a call returns its result, a negative error, or one of these. */
enum {
    CALL_UNANSWERED = -5000, /* the core is to make it, as without the tool */
    CALL_ANSWERED = -5001    /* the thread's registers are set */
};

Call call_read(ThreadId tid);
void call_set_result(ThreadId tid, Word result);
/* Makes the thread ask again for the call that was read last. */
void call_restart(ThreadId tid);

/* Has the core make the call, whose arguments may differ from the thread's. This does not return
 * if a signal arrives while the thread is in the kernel: the core then jumps back to its loop. */
void call_make(const Call *call);
/* For another thread to ask, during that. A result can look like what it replaces, though. */
Bool call_lacks_result(ThreadId tid);
/* Makes a call that cannot block, without the core. The thread's registers stay as they are. */
Word call_try(const Call *call);
/* Puts back the arguments that call_make changed, before the program can see them. */
void call_restore_arguments(ThreadId tid);
/* The thread is gone, in the middle of its call. */
void call_forget(ThreadId tid);

#endif
