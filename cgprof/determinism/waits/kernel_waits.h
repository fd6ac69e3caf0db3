/* Calls that the kernel has to make, though they may block: waits for children, for descriptors and
 * futexes that are shared with other processes, for file locks and the like.
 *
 * Their time-outs run on the real clock. When one runs out, virtual time jumps to it. */
#ifndef CGPROF_DETERMINISM_WAITS_KERNEL_WAITS_H
#define CGPROF_DETERMINISM_WAITS_KERNEL_WAITS_H

#include "determinism/base/call.h"
#include "determinism/time/deadlines.h"

/* How long a call may block before other threads run. */
#define PATIENCE_NONE 0
#define PATIENCE_SHORT (10 * MILLISECOND)
#define PATIENCE_LONG SECOND

typedef struct {
    ULong patience;
    ULong deadline; /* virtual, or NEVER */
    Word ran_out;   /* the result when that comes */
    Bool is_output; /* a slow reader moves neither time nor any count */
} KernelWait;

/* These answer any call. */
Word kernel_waits_make(const Call *call, KernelWait wait);
/* The call's argument of that number is a timespec, which can be NULL. */
Word kernel_waits_make_limited(const Call *call, KernelWait wait, UInt argument, LimitKind kind,
                               vki_clockid_t clock);
Word kernel_waits_answer(const Call *call);

/* After any call. */
void kernel_waits_after_call(const Call *call, Word result);
/* A signal may have taken the thread out of its call, which is then to start again. */
void kernel_waits_abandon(ThreadId tid);
/* The thread is gone, in the middle of its call. */
void kernel_waits_forget(ThreadId tid);

#endif
