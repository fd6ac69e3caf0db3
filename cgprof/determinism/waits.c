#include "determinism/waits.h"

#include "base/memory.h"
#include "determinism/clocks.h"
#include "determinism/timers.h"

typedef enum {
    NO_LIMIT,
    MILLISECONDS,
    TIMEVAL,
    TIMESPEC,
    DEADLINE,
    TIMER_DEADLINE /* in an itimerspec */
} LimitKind;

typedef struct {
    LimitKind kind;
    UInt argument;
    Int error; /* with which the call runs out; 0 if it then returns 0 */
    vki_clockid_t clock;
} Limit;

enum {
    ABSOLUTE = 1, /* TIMER_ABSTIME and TFD_TIMER_ABSTIME */
    FUTEX_LOCK_PI2 = 13,
    ERROR_TIMED_OUT = 110,
    /* A handler can wait while the call that it interrupted is to be restarted. */
    COPIES = 4
};

/* What the kernel is given in place of the program's deadline. */
typedef struct {
    struct vki_itimerspec real;
    Addr original;
    ULong end;
} Copy;

typedef struct {
    Limit limit;
    ULong length, end; /* virtual */
    ULong real_start;
    UInt last_copy;
    Copy copies[COPIES];
} Wait;

static Wait *waits; /* by thread id */

static Limit futex_limit(UWord operation)
{
    const vki_clockid_t clock =
        operation & VKI_FUTEX_CLOCK_REALTIME ? VKI_CLOCK_REALTIME : VKI_CLOCK_MONOTONIC;
    switch (operation & (VKI_FUTEX_PRIVATE_FLAG - 1)) {
    case VKI_FUTEX_WAIT:
        return (Limit){TIMESPEC, 3, ERROR_TIMED_OUT, clock};
    case VKI_FUTEX_LOCK_PI:
        return (Limit){DEADLINE, 3, ERROR_TIMED_OUT, VKI_CLOCK_REALTIME};
    case VKI_FUTEX_WAIT_BITSET:
    case VKI_FUTEX_WAIT_REQUEUE_PI:
    case FUTEX_LOCK_PI2:
        return (Limit){DEADLINE, 3, ERROR_TIMED_OUT, clock};
    default:
        return (Limit){0};
    }
}

static Limit limit_of(Syscall syscall, const UWord *arguments)
{
    switch (syscall) {
    case SYSCALL_NANOSLEEP:
        return (Limit){.kind = TIMESPEC, .argument = 0};
    case SYSCALL_CLOCK_NANOSLEEP:
        return (Limit){arguments[1] & ABSOLUTE ? DEADLINE : TIMESPEC, 2, 0, (Int)arguments[0]};
    case SYSCALL_POLL:
        return (Limit){.kind = MILLISECONDS, .argument = 2};
    case SYSCALL_EPOLL_WAIT:
    case SYSCALL_EPOLL_PWAIT:
        return (Limit){.kind = MILLISECONDS, .argument = 3};
    case SYSCALL_EPOLL_PWAIT2:
        return (Limit){.kind = TIMESPEC, .argument = 3};
    case SYSCALL_PPOLL:
        return (Limit){.kind = TIMESPEC, .argument = 2};
    case SYSCALL_SELECT:
        return (Limit){.kind = TIMEVAL, .argument = 4};
    case SYSCALL_PSELECT6:
        return (Limit){.kind = TIMESPEC, .argument = 4};
    case SYSCALL_RT_SIGTIMEDWAIT:
        return (Limit){.kind = TIMESPEC, .argument = 2, .error = VKI_EAGAIN};
    case SYSCALL_SEMTIMEDOP:
        return (Limit){.kind = TIMESPEC, .argument = 3, .error = VKI_EAGAIN};
    case SYSCALL_MQ_TIMEDSEND:
    case SYSCALL_MQ_TIMEDRECEIVE:
        return (Limit){DEADLINE, 4, ERROR_TIMED_OUT, VKI_CLOCK_REALTIME};
    case SYSCALL_FUTEX:
        return futex_limit(arguments[1]);
    case SYSCALL_FUTEX_WAITV:
        return (Limit){DEADLINE, 3, ERROR_TIMED_OUT, (Int)arguments[4]};
    case SYSCALL_TIMER_SETTIME:
    case SYSCALL_TIMERFD_SETTIME:
        return (Limit){.kind = arguments[1] & ABSOLUTE ? TIMER_DEADLINE : NO_LIMIT, .argument = 2};
    default:
        return (Limit){0};
    }
}

static Copy *copy_at(Wait *wait, Addr address)
{
    const Addr distance = address - (Addr)wait->copies;
    return distance < sizeof wait->copies ? &wait->copies[distance / sizeof(Copy)] : NULL;
}

/* Returns the address to give the kernel. An invalid deadline is left for it to refuse. */
static Addr move_deadline(Wait *wait, Addr address)
{
    const Bool is_timer = wait->limit.kind == TIMER_DEADLINE;
    const SizeT offset = is_timer ? offsetof(struct vki_itimerspec, it_value) : 0;
    const struct vki_timespec *given = client_readable(address + offset, sizeof *given);
    if (given == NULL || client_readable(address, 1) == NULL || nanoseconds_of(*given) == 0 ||
        (ULong)given->tv_nsec >= NANOSECONDS)
        return address;
    const ULong deadline = nanoseconds_of(*given);
    const vki_clockid_t clock = is_timer ? clocks_guess(deadline) : wait->limit.clock;
    const ULong now = clocks_origin(clock) + clocks_now();
    const ULong length = deadline > now ? deadline - now : 0;

    /* After an early wake-up the same deadline is as near as it was, or it might never come. */
    Copy *copy = &wait->copies[wait->last_copy];
    if (is_timer || copy->end != clocks_now() + length || copy->original != address) {
        wait->last_copy = (wait->last_copy + 1) % COPIES;
        copy = &wait->copies[wait->last_copy];
        *copy = (Copy){.original = address, .end = clocks_now() + length};
        copy->real.it_value = timespec_of(timers_real_time(clock) + length);
        if (is_timer)
            copy->real.it_interval = ((const struct vki_itimerspec *)address)->it_interval;
    }
    return is_timer ? (Addr)&copy->real : (Addr)&copy->real.it_value;
}

static Bool read_length(LimitKind kind, UWord argument, ULong *length)
{
    if (kind == MILLISECONDS) {
        *length = (UInt)argument * (NANOSECONDS / 1000);
        return (Int)argument >= 0;
    }
    const struct vki_timespec *given = client_readable(argument, sizeof *given);
    if (given != NULL)
        *length = nanoseconds_of(
            (struct vki_timespec){given->tv_sec, given->tv_nsec * (kind == TIMEVAL ? 1000 : 1)});
    return given != NULL;
}

void waits_before_syscall(Guest *guest)
{
    live = guest;
    if (waits == NULL)
        waits = memory_new(VG_N_THREADS * sizeof *waits);
    Wait *wait = &waits[VG_(get_running_tid)()];
    UWord arguments[ARCH_SYSCALL_ARGUMENTS];
    for (UInt i = 0; i < ARCH_SYSCALL_ARGUMENTS; i++)
        arguments[i] = *arch_syscall_argument(&guest->registers, i);
    wait->limit = limit_of(arch_syscall(arch_syscall_number(&guest->registers)), arguments);

    ULong *argument = arch_syscall_argument(&guest->registers, wait->limit.argument);
    if (wait->limit.kind >= DEADLINE) {
        if (copy_at(wait, *argument) == NULL) /* or else this is a restart */
            *argument = move_deadline(wait, *argument);
    } else if (wait->limit.kind != NO_LIMIT &&
               read_length(wait->limit.kind, *argument, &wait->length)) {
        wait->end = clocks_now() + wait->length;
        wait->real_start = timers_real_time(VKI_CLOCK_MONOTONIC);
    } else {
        wait->limit.kind = NO_LIMIT;
    }
}

/* These calls write back how much of their limit is left. An early end takes no virtual time. */
static void pin_time_left(const Wait *wait, Syscall syscall, Addr address)
{
    struct vki_timespec left = timespec_of(wait->length);
    if (syscall == SYSCALL_SELECT)
        left.tv_nsec /= 1000;
    if (syscall == SYSCALL_SELECT || syscall == SYSCALL_PSELECT6 || syscall == SYSCALL_PPOLL)
        client_store(address, &left, sizeof left);
}

static void end_wait(ThreadId tid, Syscall syscall, const UWord *arguments, SysRes result)
{
    Wait *wait = &waits[tid];
    const Limit limit = wait->limit;
    const Bool ran_out = sr_isError(result) ? (Int)sr_Err(result) == limit.error
                                            : limit.error == 0 && sr_Res(result) == 0;
    if (limit.kind >= DEADLINE) {
        const Copy *copy = copy_at(wait, arguments[limit.argument]);
        if (copy == NULL)
            return;
        arch_set_register(tid, arch_syscall_argument_offset(limit.argument), copy->original);
        if (limit.kind == TIMER_DEADLINE && ran_out)
            timers_set(syscall, arguments[0], copy->end - VG_MIN(copy->end, clocks_now()),
                       nanoseconds_of(copy->real.it_interval));
        else if (ran_out)
            clocks_advance_to(copy->end);
    } else if (ran_out) {
        clocks_advance_to(wait->end);
    } else if (sr_isError(result) && sr_Err(result) == VKI_EINTR) {
        const ULong waited = timers_real_time(VKI_CLOCK_MONOTONIC) - wait->real_start;
        clocks_advance_to(wait->end - wait->length + VG_MIN(waited, wait->length));
    } else if (!sr_isError(result)) {
        pin_time_left(wait, syscall, arguments[limit.argument]);
    }
}

void waits_after_syscall(ThreadId tid, Syscall syscall, const UWord *arguments, SysRes result)
{
    if (waits != NULL && waits[tid].limit.kind != NO_LIMIT) {
        end_wait(tid, syscall, arguments, result);
        waits[tid].limit.kind = NO_LIMIT;
    } else if (!sr_isError(result)) {
        timers_after_syscall(syscall, arguments);
    }
    timers_catch_up();
}
