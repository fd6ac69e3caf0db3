#include "determinism/waits/polls.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/base/unpinned.h"
#include "determinism/scheduler/scheduler.h"
#include "determinism/scheduler/spinning.h"
#include "determinism/waits/descriptors.h"

enum {
    SET_COUNT = 3,
    SET_WORD_BITS = 8 * sizeof(UWord)
};

typedef enum {
    FILES_ARRAY = 1,
    FILES_SETS,
    FILES_EPOLL
} FilesKind;

typedef enum {
    TIMEOUT_MILLISECONDS,
    TIMEOUT_TIMEVAL,
    TIMEOUT_TIMESPEC
} TimeoutKind;

typedef struct {
    UChar files; /* 0 for any other call */
    UChar timeout, timeout_argument;
    UChar mask_argument; /* 0 if it has none */
} Shape;

static const Shape shapes[] = {
    [SYSCALL_EPOLL_PWAIT] = {FILES_EPOLL, TIMEOUT_MILLISECONDS, 3, 4},
    [SYSCALL_EPOLL_PWAIT2] = {FILES_EPOLL, TIMEOUT_TIMESPEC, 3, 4},
    [SYSCALL_EPOLL_WAIT] = {FILES_EPOLL, TIMEOUT_MILLISECONDS, 3, 0},
    [SYSCALL_POLL] = {FILES_ARRAY, TIMEOUT_MILLISECONDS, 2, 0},
    [SYSCALL_PPOLL] = {FILES_ARRAY, TIMEOUT_TIMESPEC, 2, 3},
    [SYSCALL_PSELECT6] = {FILES_SETS, TIMEOUT_TIMESPEC, 4, 5},
    [SYSCALL_SELECT] = {FILES_SETS, TIMEOUT_TIMEVAL, 4, 0},
};

static const Short events_of_set[SET_COUNT] = {VKI_POLLIN, VALGRIND_POLLOUT, LINUX_POLLPRI};

/* These return False if the kernel would refuse the call. */
static Bool read_timeout(TimeoutKind kind, UWord argument, ULong *deadline)
{
    if (kind == TIMEOUT_TIMESPEC)
        return deadline_read(argument, LIMIT_LENGTH, VKI_CLOCK_MONOTONIC, deadline);
    if (kind == TIMEOUT_MILLISECONDS) {
        *deadline = (Int)argument >= 0 ? clocks_now() + (UInt)argument * MILLISECOND : NEVER;
        return True;
    }
    const struct vki_timeval *time = client_readable(argument, sizeof *time);
    *deadline = time != NULL ? clocks_now() + nanoseconds_of_timeval(*time) : NEVER;
    return time != NULL ? time->tv_sec >= 0 && time->tv_usec >= 0 : argument == 0;
}

static Bool read_mask(const Call *call, Shape shape, const SignalSet **mask)
{
    /* An address and a size, which pselect6 has no more arguments for. */
    const UWord *pair = &call->arguments[shape.mask_argument];
    if (shape.mask_argument == 0 || pair[0] == 0)
        return True;
    if (shape.files == FILES_SETS && (pair = client_readable(pair[0], 2 * sizeof *pair)) == NULL)
        return False;
    *mask = client_readable(pair[0], sizeof **mask);
    return pair[0] == 0 || (*mask != NULL && pair[1] == sizeof **mask);
}

static Bool read_sets(const UWord *arguments, XArray *files)
{
    const Int end = VG_MIN((Int)arguments[0], VG_(fd_hard_limit));
    for (UInt set = 0; set < SET_COUNT && end > 0; set++) {
        const UWord *words = (const UWord *)arguments[1 + set];
        for (UInt fd = 0; words != NULL && fd < (UInt)end; fd++) {
            /* The kernel reads no further than there are descriptors, so a set can be shorter. */
            if (fd % SET_WORD_BITS == 0 &&
                client_readable((Addr)&words[fd / SET_WORD_BITS], sizeof *words) == NULL)
                break;
            if (words[fd / SET_WORD_BITS] >> fd % SET_WORD_BITS & 1)
                VG_(addToXA)
            (files, &(struct vki_pollfd){.fd = (Int)fd, .events = events_of_set[set]});
        }
    }
    return end >= 0;
}

static Bool read_files(const Call *call, FilesKind kind, XArray *files)
{
    const UWord *arguments = call->arguments;
    if (kind == FILES_SETS)
        return read_sets(arguments, files);
    if (kind == FILES_EPOLL) {
        VG_(addToXA)(files, &(struct vki_pollfd){.fd = (Int)arguments[0], .events = VKI_POLLIN});
        return True;
    }
    const UInt count = arguments[1];
    const struct vki_pollfd *given = client_readable(arguments[0], count * sizeof *given);
    for (UInt i = 0; given != NULL && i < count; i++) {
        if (given[i].fd >= 0)
            VG_(addToXA)(files, &given[i]);
    }
    return given != NULL || count == 0;
}

/* A try that finds nothing empties them. */
static void refill_sets(const Wait *wait)
{
    for (UWord i = 0; i < wait->file_count; i++) {
        struct vki_pollfd file = wait->files[i];
        file.fd = file.fd < 0 ? ~file.fd : file.fd;
        const UInt set = file.events == events_of_set[0]   ? 0
                         : file.events == events_of_set[1] ? 1
                                                           : 2;
        ((UWord *)wait->call->arguments[1 + set])[file.fd / SET_WORD_BITS] |=
            1UL << file.fd % SET_WORD_BITS;
    }
}

/* The scheduler polls, and poll reports a hang-up that select ignores in its third set. That would
 * end the wait again and again. Poll skips a negative descriptor. */
static void mute_hang_ups(const Wait *wait)
{
    for (UWord i = 0; i < wait->file_count; i++) {
        struct vki_pollfd *file = &wait->files[i];
        if (file->events == LINUX_POLLPRI && kernel_poll(file, 1, 0) > 0 &&
            !(file->revents & LINUX_POLLPRI))
            file->fd = ~file->fd;
    }
}

static void find_reach(Wait *wait)
{
    wait->is_for_outside = wait->file_count == 0;
    for (UWord i = 0; i < wait->file_count; i++) {
        const Reach reach = descriptor_reach(wait->files[i].fd);
        wait->is_for_outside |= reach != REACH_OWN;
        if (reach == REACH_OUTSIDE && (wait->files[i].events & VKI_POLLIN))
            unpinned_note(UNPINNED_INPUT);
    }
}

static Word poll_in_scheduler(const Wait *wait, Shape shape)
{
    struct vki_timespec no_time = {0};
    Call trial = *wait->call;
    trial.arguments[shape.timeout_argument] =
        shape.timeout == TIMEOUT_MILLISECONDS ? 0 : (UWord)&no_time;
    if (shape.mask_argument != 0)
        trial.arguments[shape.mask_argument] = 0;
    Word result = call_try(&trial);
    if (result == 0 && clocks_until(wait->deadline) == 0 && wait->mask == NULL) {
        spinning_note_empty_poll();
        return 0;
    }
    for (WaitEnd end = WAIT_WOKEN; result == 0 && end == WAIT_WOKEN; result = call_try(&trial)) {
        if (shape.files == FILES_SETS) {
            refill_sets(wait);
            mute_hang_ups(wait);
        }
        end = scheduler_wait(wait);
        if (end == WAIT_INTERRUPTED)
            return CALL_ANSWERED;
    }
    return result;
}

static void store_time_left(const Wait *wait, Shape shape)
{
    const Addr address = wait->call->arguments[shape.timeout_argument];
    if (wait->deadline == NEVER || shape.files == FILES_EPOLL ||
        shape.timeout == TIMEOUT_MILLISECONDS)
        return;
    const struct vki_timespec fine = timespec_of(clocks_until(wait->deadline));
    const struct vki_timeval coarse = timeval_of(clocks_until(wait->deadline));
    if (shape.timeout == TIMEOUT_TIMEVAL)
        client_store(address, &coarse, sizeof coarse);
    else
        client_store(address, &fine, sizeof fine);
}

Word polls_answer(const Call *call)
{
    const Shape shape = call->syscall < COUNT_OF(shapes) ? shapes[call->syscall] : (Shape){0};
    if (shape.files == 0)
        return CALL_UNANSWERED;
    Wait wait = {.call = call};
    XArray *files = array_new(sizeof *wait.files);
    Word result = CALL_UNANSWERED;
    if (read_timeout(shape.timeout, call->arguments[shape.timeout_argument], &wait.deadline) &&
        read_mask(call, shape, &wait.mask) && read_files(call, shape.files, files)) {
        wait.file_count = VG_(sizeXA)(files);
        wait.files = wait.file_count > 0 ? VG_(indexXA)(files, 0) : NULL;
        find_reach(&wait);
        timers_wake_dormant();
        result = poll_in_scheduler(&wait, shape);
        store_time_left(&wait, shape);
    }
    VG_(deleteXA)(files);
    return result;
}
