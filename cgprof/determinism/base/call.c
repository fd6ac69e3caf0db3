#include "determinism/base/call.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"

#include "libvex_trc_values.h"

/* A call's registers: its arguments, and then its number. One of them gets the result. */
enum {
    CALL_REGISTERS = ARCH_SYSCALL_ARGUMENTS + 1
};

typedef struct {
    UWord originals[CALL_REGISTERS];
    Addr resume_ip;
    UInt changed;        /* a bit for each register */
    UWord before_result; /* what its register held when the core got the call */
} UnderWay;

static UnderWay *under_way(ThreadId tid)
{
    static UnderWay *by_tid;
    if (by_tid == NULL)
        by_tid = memory_new(VG_N_THREADS * sizeof *by_tid);
    return &by_tid[tid];
}

static Int offset_of(UInt index)
{
    return index < ARCH_SYSCALL_ARGUMENTS ? arch_syscall_argument_offset(index)
                                          : ARCH_SYSCALL_NUMBER_OFFSET;
}

Call call_read(ThreadId tid)
{
    UnderWay *state = under_way(tid);
    for (UInt i = 0; i < CALL_REGISTERS; i++)
        state->originals[i] = arch_register(tid, offset_of(i));
    state->resume_ip = VG_(get_IP)(tid);
    Call call = {.tid = tid, .number = state->originals[ARCH_SYSCALL_ARGUMENTS]};
    call.syscall = arch_syscall(call.number);
    VG_(memcpy)(call.arguments, state->originals, sizeof call.arguments);
    return call;
}

void call_set_result(ThreadId tid, Word result)
{
    arch_set_register(tid, ARCH_SYSCALL_RESULT_OFFSET, result);
}

void call_restart(ThreadId tid)
{
    const UnderWay *state = under_way(tid);
    for (UInt i = 0; i < CALL_REGISTERS; i++)
        arch_set_register(tid, offset_of(i), state->originals[i]);
    arch_set_register(tid, ARCH_IP_OFFSET, state->resume_ip - ARCH_SYSCALL_LENGTH);
}

void call_make(const Call *call)
{
    UnderWay *state = under_way(call->tid);
    tl_assert(state->changed == 0);
    for (UInt i = 0; i < CALL_REGISTERS; i++) {
        const UWord value = i < ARCH_SYSCALL_ARGUMENTS ? call->arguments[i] : call->number;
        state->changed |= (UInt)(value != state->originals[i]) << i;
        arch_set_register(call->tid, offset_of(i), value);
    }
    state->before_result = arch_register(call->tid, ARCH_SYSCALL_RESULT_OFFSET);
    __real_vgPlain_client_syscall(call->tid, VEX_TRC_JMP_SYS_SYSCALL);
    call_restore_arguments(call->tid);
}

Bool call_lacks_result(ThreadId tid)
{
    return arch_register(tid, ARCH_SYSCALL_RESULT_OFFSET) == under_way(tid)->before_result;
}

Word call_try(const Call *call)
{
    return kernel_call(call->number, call->arguments);
}

void call_restore_arguments(ThreadId tid)
{
    UnderWay *state = under_way(tid);
    for (UInt i = 0; state->changed != 0; i++, state->changed >>= 1) {
        const Bool holds_result = offset_of(i) == ARCH_SYSCALL_RESULT_OFFSET &&
                                  VG_(get_IP)(tid) != state->resume_ip - ARCH_SYSCALL_LENGTH;
        if ((state->changed & 1) && !holds_result)
            arch_set_register(tid, offset_of(i), state->originals[i]);
    }
}

void call_forget(ThreadId tid)
{
    under_way(tid)->changed = 0;
}
