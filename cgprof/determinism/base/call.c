#include "determinism/base/call.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"

typedef struct {
    UWord originals[ARCH_SYSCALL_ARGUMENTS];
    UInt changed; /* a bit for each argument */
} UnderWay;

static UnderWay *under_way(ThreadId tid)
{
    static UnderWay *by_tid;
    if (by_tid == NULL)
        by_tid = memory_new(VG_N_THREADS * sizeof *by_tid);
    return &by_tid[tid];
}

Call call_read(ThreadId tid)
{
    Call call = {.tid = tid, .number = arch_register(tid, ARCH_SYSCALL_NUMBER_OFFSET)};
    call.syscall = arch_syscall(call.number);
    for (UInt i = 0; i < ARCH_SYSCALL_ARGUMENTS; i++)
        call.arguments[i] = arch_register(tid, arch_syscall_argument_offset(i));
    return call;
}

void call_restart(const Call *call)
{
    arch_set_register(call->tid, ARCH_SYSCALL_NUMBER_OFFSET, call->number);
    arch_set_register(call->tid, ARCH_IP_OFFSET, VG_(get_IP)(call->tid) - ARCH_SYSCALL_LENGTH);
}

void call_make(const Call *call)
{
    UnderWay *state = under_way(call->tid);
    tl_assert(state->changed == 0);
    arch_set_register(call->tid, ARCH_SYSCALL_NUMBER_OFFSET, call->number);
    for (UInt i = 0; i < ARCH_SYSCALL_ARGUMENTS; i++) {
        state->originals[i] = arch_register(call->tid, arch_syscall_argument_offset(i));
        if (state->originals[i] == call->arguments[i])
            continue;
        state->changed |= 1U << i;
        arch_set_register(call->tid, arch_syscall_argument_offset(i), call->arguments[i]);
    }
    __real_vgPlain_client_syscall(call->tid, ARCH_SYSCALL_TRAP);
    call_restore_arguments(call->tid);
}

Word call_try(const Call *call)
{
    return kernel_call(call->number, call->arguments);
}

void call_restore_arguments(ThreadId tid)
{
    UnderWay *state = under_way(tid);
    for (UInt i = 0; state->changed != 0; i++, state->changed >>= 1) {
        if (state->changed & 1)
            arch_set_register(tid, arch_syscall_argument_offset(i), state->originals[i]);
    }
}

void call_forget(ThreadId tid)
{
    under_way(tid)->changed = 0;
}
