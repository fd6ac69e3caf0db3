#include "determinism/waits/futexes.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/base/shared_memory.h"
#include "determinism/scheduler/scheduler.h"
#include "determinism/waits/futex_locks.h"
#include "determinism/waits/futex_queue.h"
#include "determinism/waits/kernel_waits.h"

enum {
    FUTEX_LOCK_PI2 = 13,
    MOST_IN_VECTOR = 128,
    TIMEOUT_ARGUMENT = 3
};

typedef struct {
    const Call *call;
    UInt operation;
    Addr address, second_address;
    UInt value, third_value;
    Int second_limit; /* in the place of the time-out */
} Request;

/* An element of futex_waitv's array. */
typedef struct {
    ULong value, address;
    UInt flags, reserved;
} VectorEntry;

static Bool is_waiting(UInt operation)
{
    return operation == VKI_FUTEX_WAIT || operation == VKI_FUTEX_WAIT_BITSET ||
           operation == VKI_FUTEX_WAIT_REQUEUE_PI || operation == VKI_FUTEX_LOCK_PI ||
           operation == FUTEX_LOCK_PI2;
}

static Word wait_on(const Request *request, ULong deadline)
{
    const Bool is_for_lock = request->operation == VKI_FUTEX_WAIT_REQUEUE_PI;
    FutexWaiter waiter = {request->address,
                          request->operation == VKI_FUTEX_WAIT_BITSET ? request->third_value
                                                                      : FUTEX_ANY_BITS,
                          .later_lock = is_for_lock ? request->second_address : 0};
    if (waiter.bits == 0 || waiter.later_lock == waiter.address)
        return -VKI_EINVAL;
    if (*(const UInt *)request->address != request->value)
        return -VKI_EAGAIN;
    const Restart restart = is_for_lock         ? RESTART_ALWAYS
                            : deadline == NEVER ? RESTART_IF_ASKED
                                                : RESTART_NEVER;
    return futex_result_of(
        futex_queue_wait(&waiter, 1, &(Wait){request->call, deadline, .restart = restart}));
}

static Word requeue(const Request *request)
{
    if ((Int)request->value < 0 || request->second_limit < 0)
        return -VKI_EINVAL;
    if (request->operation != VKI_FUTEX_REQUEUE &&
        *(const UInt *)request->address != request->third_value)
        return -VKI_EAGAIN;
    if (request->operation == VKI_FUTEX_CMP_REQUEUE_PI) {
        UInt *lock = client_writable(request->second_address, sizeof *lock);
        if (request->value != 1 || request->address == request->second_address)
            return -VKI_EINVAL;
        return lock != NULL ? futex_requeue_to_lock(request->address, lock, request->second_limit)
                            : -VKI_EFAULT;
    }
    const Word woken = request->value > 0
                           ? futex_queue_wake(request->address, (Int)request->value, FUTEX_ANY_BITS)
                           : 0;
    Word moved = 0;
    for (FutexWaiter *waiter = NULL; moved < request->second_limit &&
                                     (waiter = futex_queue_next(waiter, request->address)) != NULL;
         moved++)
        waiter->address = request->second_address;
    return woken + moved;
}

/* A signed field of 12 bits. */
static Int field_of(UInt code, UInt shift)
{
    return (Int)(code << (20 - shift)) >> 20;
}

/* The third value encodes a change to the second word, and a test of what that held. */
static Word wake_and_change(const Request *request)
{
    const UInt code = request->third_value, change = code >> 28 & 7, test = code >> 24 & 15;
    const UInt operand = code >> 31 ? 1U << (field_of(code, 12) & 31) : (UInt)field_of(code, 12);
    UInt *word = client_writable(request->second_address, sizeof *word);
    if (word == NULL)
        return -VKI_EFAULT;
    const Int old = (Int)*word, other = field_of(code, 0);
    const UInt changed[] = {operand, *word + operand, *word | operand, *word & ~operand,
                            *word ^ operand};
    const Bool holds[] = {old == other, old != other,  (old < other),
                          old <= other, (old > other), old >= other};
    if (change >= COUNT_OF(changed) || test >= COUNT_OF(holds))
        return -VKI_ENOSYS;
    *word = changed[change];
    const Word woken = futex_queue_wake(request->address, (Int)request->value, FUTEX_ANY_BITS);
    return woken + (holds[test] ? futex_queue_wake(request->second_address, request->second_limit,
                                                   FUTEX_ANY_BITS)
                                : 0);
}

static Word use_lock(const Request *request, ULong deadline)
{
    UInt *word = client_writable(request->address, sizeof *word);
    const Task *task = task_of(request->call->tid);
    if (word == NULL)
        return -VKI_EFAULT;
    return request->operation == VKI_FUTEX_UNLOCK_PI    ? futex_unlock(task, word)
           : request->operation == VKI_FUTEX_TRYLOCK_PI ? futex_try_lock(task, word)
                                                        : futex_lock(request->call, word, deadline);
}

static Word answer_request(const Request *request, ULong deadline)
{
    switch (request->operation) {
    case VKI_FUTEX_WAIT:
    case VKI_FUTEX_WAIT_BITSET:
    case VKI_FUTEX_WAIT_REQUEUE_PI:
        return wait_on(request, deadline);
    case VKI_FUTEX_WAKE:
        return futex_queue_wake(request->address, (Int)request->value, FUTEX_ANY_BITS);
    case VKI_FUTEX_WAKE_BITSET:
        return request->third_value != 0
                   ? futex_queue_wake(request->address, (Int)request->value, request->third_value)
                   : -VKI_EINVAL;
    case VKI_FUTEX_REQUEUE:
    case VKI_FUTEX_CMP_REQUEUE:
    case VKI_FUTEX_CMP_REQUEUE_PI:
        return requeue(request);
    case VKI_FUTEX_WAKE_OP:
        return wake_and_change(request);
    case VKI_FUTEX_LOCK_PI:
    case FUTEX_LOCK_PI2:
    case VKI_FUTEX_TRYLOCK_PI:
    case VKI_FUTEX_UNLOCK_PI:
        return use_lock(request, deadline);
    default:
        return CALL_UNANSWERED;
    }
}

/* The kernel is left to refuse any other. */
static Bool is_word(Addr address)
{
    return VG_IS_4_ALIGNED(address) && client_readable(address, sizeof(UInt)) != NULL;
}

static Bool is_shared(Addr address, UWord flags)
{
    return !(flags & VKI_FUTEX_PRIVATE_FLAG) && shared_memory_reaches_outside(address);
}

static Word wait_in_kernel(const Call *call, LimitKind kind, vki_clockid_t clock)
{
    const KernelWait wait = {PATIENCE_NONE, .ran_out = -LINUX_ETIMEDOUT};
    return kernel_waits_make_limited(call, wait, TIMEOUT_ARGUMENT, kind, clock);
}

static Word answer_futex(const Call *call)
{
    const UWord *arguments = call->arguments;
    const UInt flags = arguments[1],
               operation = flags & ~(VKI_FUTEX_PRIVATE_FLAG | VKI_FUTEX_CLOCK_REALTIME);
    const Request request = {call,         operation,    arguments[0],     arguments[4],
                             arguments[2], arguments[5], (Int)arguments[3]};
    const LimitKind kind = operation == VKI_FUTEX_WAIT ? LIMIT_LENGTH : LIMIT_READING;
    const vki_clockid_t clock = (flags & VKI_FUTEX_CLOCK_REALTIME) || operation == VKI_FUTEX_LOCK_PI
                                    ? VKI_CLOCK_REALTIME
                                    : VKI_CLOCK_MONOTONIC;
    if (is_shared(request.address, flags))
        return is_waiting(operation) ? wait_in_kernel(call, kind, clock) : CALL_UNANSWERED;
    ULong deadline = NEVER;
    if (!is_word(request.address) ||
        (is_waiting(operation) &&
         !deadline_read(arguments[TIMEOUT_ARGUMENT], kind, clock, &deadline)))
        return CALL_UNANSWERED;
    const UInt queued_before = tasks_queued_count();
    const Word result = answer_request(&request, deadline);
    if (!is_waiting(operation) && tasks_queued_count() > queued_before)
        scheduler_after_wake(task_of(call->tid));
    return result;
}

static Word answer_vector(const Call *call)
{
    const UInt count = call->arguments[1];
    const vki_clockid_t clock = (vki_clockid_t)call->arguments[4];
    const VectorEntry *entries = client_readable(call->arguments[0], count * sizeof *entries);
    Wait wait = {.call = call, .restart = RESTART_IF_ASKED};
    FutexWaiter waiters[MOST_IN_VECTOR];
    if (count == 0 || count > MOST_IN_VECTOR || entries == NULL ||
        !deadline_read(call->arguments[TIMEOUT_ARGUMENT], LIMIT_READING, clock, &wait.deadline))
        return CALL_UNANSWERED;
    for (UInt i = 0; i < count; i++) {
        if (!is_word(entries[i].address) || is_shared(entries[i].address, entries[i].flags))
            return wait_in_kernel(call, LIMIT_READING, clock);
        if (*(const UInt *)entries[i].address != entries[i].value)
            return -VKI_EAGAIN;
        waiters[i] = (FutexWaiter){.address = entries[i].address, .bits = FUTEX_ANY_BITS};
    }
    const WaitEnd end = futex_queue_wait(waiters, count, &wait);
    for (UInt i = 0; i < count; i++) {
        if (waiters[i].is_woken)
            return i;
    }
    return futex_result_of(end);
}

Word futexes_answer(const Call *call)
{
    return call->syscall == SYSCALL_FUTEX         ? answer_futex(call)
           : call->syscall == SYSCALL_FUTEX_WAITV ? answer_vector(call)
                                                  : CALL_UNANSWERED;
}
