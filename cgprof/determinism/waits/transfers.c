#include "determinism/waits/transfers.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/base/unpinned.h"
#include "determinism/scheduler/scheduler.h"
#include "determinism/scheduler/spinning.h"
#include "determinism/waits/descriptors.h"
#include "determinism/waits/kernel_waits.h"
#include "options/options.h"
#include "runtime/data/observer.h"

enum {
    MESSAGE_URGENT = 0x1,
    MESSAGE_PEEK = 0x2,
    MESSAGE_DONT_WAIT = 0x40,
    MESSAGE_WAIT_ALL = 0x100,
    MESSAGE_ERROR_QUEUE = 0x2000,
    LAST_STANDARD_STREAM = 2
};

typedef enum {
    DATA_NONE, /* or none that a second call could go on with */
    DATA_BUFFER,
    DATA_VECTOR,
    DATA_MESSAGE
} DataKind;

typedef struct {
    Short events; /* 0 for any other call */
    UChar data;
    UChar flags_argument; /* 0 if it has none */
} Shape;

static const Shape shapes[] = {
    [SYSCALL_ACCEPT] = {VKI_POLLIN, DATA_NONE, 0},
    [SYSCALL_ACCEPT4] = {VKI_POLLIN, DATA_NONE, 0},
    [SYSCALL_READ] = {VKI_POLLIN, DATA_BUFFER, 0},
    [SYSCALL_READV] = {VKI_POLLIN, DATA_VECTOR, 0},
    [SYSCALL_RECVFROM] = {VKI_POLLIN, DATA_BUFFER, 3},
    [SYSCALL_RECVMSG] = {VKI_POLLIN, DATA_MESSAGE, 2},
    [SYSCALL_SENDFILE] = {VALGRIND_POLLOUT, DATA_NONE, 0},
    [SYSCALL_SENDMSG] = {VALGRIND_POLLOUT, DATA_MESSAGE, 2},
    [SYSCALL_SENDTO] = {VALGRIND_POLLOUT, DATA_BUFFER, 3},
    [SYSCALL_WRITE] = {VALGRIND_POLLOUT, DATA_BUFFER, 0},
    [SYSCALL_WRITEV] = {VALGRIND_POLLOUT, DATA_VECTOR, 0},
};

typedef struct {
    const Call *call;
    Shape shape;
    Descriptor descriptor;
    UWord flags; /* of a socket call */
    ULong deadline;
} Transfer;

static Shape shape_of(Syscall syscall)
{
    return syscall < COUNT_OF(shapes) ? shapes[syscall] : (Shape){0};
}

/* The first piece of the data after so many bytes. It is empty at the end. */
static struct vki_iovec piece_after(const Transfer *transfer, SizeT done)
{
    const UWord *arguments = transfer->call->arguments;
    const struct vki_iovec buffer = {(void *)arguments[1], arguments[2]}, *pieces = &buffer;
    UWord count = transfer->shape.data == DATA_BUFFER;
    if (transfer->shape.data == DATA_VECTOR) {
        pieces = buffer.iov_base;
        count = buffer.iov_len;
    } else if (transfer->shape.data == DATA_MESSAGE) {
        const struct vki_msghdr *message = buffer.iov_base;
        pieces = message->msg_iov;
        count = message->msg_iovlen;
    }
    for (UWord i = 0; i < count; done -= pieces[i++].iov_len) {
        if (done < pieces[i].iov_len)
            return (struct vki_iovec){(UChar *)pieces[i].iov_base + done, pieces[i].iov_len - done};
    }
    return (struct vki_iovec){0};
}

/* Whether the kernel would block until all of the data has passed. */
static Bool wants_all(const Transfer *transfer)
{
    const DescriptorKind kind = transfer->descriptor.kind;
    if (transfer->shape.events == VALGRIND_POLLOUT)
        return kind == DESCRIPTOR_PIPE || kind == DESCRIPTOR_SOCKET;
    Int type = 0;
    if ((transfer->flags & (MESSAGE_WAIT_ALL | MESSAGE_PEEK)) == MESSAGE_WAIT_ALL)
        KERNEL(getsockopt, transfer->call->arguments[0], VKI_SOL_SOCKET, VKI_SO_TYPE, (UWord)&type,
               (UWord) & (UInt){sizeof type});
    return type == VKI_SOCK_STREAM;
}

static Call call_for_piece(const Transfer *transfer, struct vki_iovec piece)
{
    const Call *first = transfer->call;
    const UWord number = transfer->descriptor.kind == DESCRIPTOR_PIPE ? __NR_write
                         : transfer->shape.events == VKI_POLLIN       ? __NR_recvfrom
                                                                      : __NR_sendto;
    return (Call){first->tid,
                  arch_syscall(number),
                  number,
                  {first->arguments[0], (UWord)piece.iov_base, piece.iov_len, transfer->flags}};
}

static Bool is_blocking(const Transfer *transfer)
{
    const UWord never_waiting =
        MESSAGE_DONT_WAIT |
        (transfer->shape.events == VKI_POLLIN ? MESSAGE_URGENT | MESSAGE_ERROR_QUEUE : 0);
    return !(transfer->flags & never_waiting) &&
           !(KERNEL(fcntl, transfer->call->arguments[0], VKI_F_GETFL) & VKI_O_NONBLOCK);
}

/* The core would refuse every use of a descriptor that is among its own. */
static Word try_as_it_is(const Call *call)
{
    const Word result = call_try(call);
    if ((call->syscall != SYSCALL_ACCEPT && call->syscall != SYSCALL_ACCEPT4) ||
        result < VG_(fd_soft_limit))
        return result;
    KERNEL(close, result);
    return -VKI_EMFILE;
}

/* The core tells the data profile only of the calls that it makes itself. */
static void note_transferred(const Transfer *transfer, SizeT size)
{
    for (SizeT done = 0; done < size;) {
        const struct vki_iovec piece = piece_after(transfer, done);
        if (piece.iov_len == 0)
            return;
        const Addr start = (Addr)piece.iov_base;
        observer_note_kernel((Range){start, start + VG_MIN(piece.iov_len, size - done)},
                             transfer->shape.events == VALGRIND_POLLOUT);
        done += piece.iov_len;
    }
}

static Word try_without_blocking(const Transfer *transfer, Call call)
{
    const UWord fd = call.arguments[0];
    if (transfer->descriptor.kind == DESCRIPTOR_SOCKET &&
        (call.syscall == SYSCALL_READ || call.syscall == SYSCALL_WRITE) && call.arguments[2] > 0)
        call = call_for_piece(transfer,
                              (struct vki_iovec){(void *)call.arguments[1], call.arguments[2]});
    const UInt flags_argument = shape_of(call.syscall).flags_argument;
    if (flags_argument != 0) {
        call.arguments[flags_argument] |= MESSAGE_DONT_WAIT;
        return call_try(&call);
    }
    const Word file_flags = KERNEL(fcntl, fd, VKI_F_GETFL);
    if (file_flags & VKI_O_NONBLOCK)
        return try_as_it_is(&call);
    KERNEL(fcntl, fd, VKI_F_SETFL, file_flags | VKI_O_NONBLOCK);
    const Word result = try_as_it_is(&call);
    KERNEL(fcntl, fd, VKI_F_SETFL, file_flags);
    return result;
}

static Word transfer_in_scheduler(const Transfer *transfer)
{
    struct vki_pollfd file = {.fd = (Int)transfer->call->arguments[0],
                              .events = transfer->shape.events};
    Wait wait = {transfer->call,
                 transfer->deadline,
                 &file,
                 1,
                 .is_for_outside = transfer->descriptor.reach != REACH_OWN,
                 .restart = transfer->deadline == NEVER ? RESTART_IF_ASKED : RESTART_NEVER};
    WaitEnd end = WAIT_WOKEN;
    for (Call next = *transfer->call;;) {
        const Word result = try_without_blocking(transfer, next);
        if (result == -VKI_EAGAIN && end == WAIT_WOKEN && is_blocking(transfer)) {
            /* The kernel sizes a connection's buffers by how fast they are emptied. */
            if (transfer->descriptor.is_tcp && transfer->shape.events == VALGRIND_POLLOUT)
                unpinned_note(UNPINNED_TCP);
            end = scheduler_wait(&wait);
            if (end == WAIT_INTERRUPTED)
                return CALL_ANSWERED;
            continue;
        }
        if (result <= 0)
            return wait.partial_result > 0 ? wait.partial_result : result;
        wait.partial_result += result;
        const struct vki_iovec piece = piece_after(transfer, wait.partial_result);
        if (piece.iov_len == 0 || !wants_all(transfer) || !is_blocking(transfer))
            return wait.partial_result;
        next = call_for_piece(transfer, piece);
    }
}

static Word transfer_in_kernel(const Transfer *transfer)
{
    const Int fd = (Int)transfer->call->arguments[0];
    const Bool is_output = transfer->shape.events == VALGRIND_POLLOUT;
    /* Whoever reads the program's output can be slow without that moving a count. */
    const ULong patience = is_output && fd <= LAST_STANDARD_STREAM          ? PATIENCE_LONG
                           : kernel_is_ready(fd, transfer->shape.events, 0) ? PATIENCE_SHORT
                                                                            : PATIENCE_NONE;
    return kernel_waits_make(transfer->call,
                             (KernelWait){patience, transfer->deadline, -VKI_EAGAIN, is_output});
}

Word transfers_answer(const Call *call)
{
    Transfer transfer = {call, shape_of(call->syscall), .deadline = NEVER};
    if (transfer.shape.events == 0)
        return CALL_UNANSWERED;
    transfer.descriptor = *descriptor_get(call->arguments[0]);
    const Bool is_input = transfer.shape.events == VKI_POLLIN;
    if (transfer.descriptor.kind == DESCRIPTOR_FILE ||
        (Int)call->arguments[0] >= VG_(fd_hard_limit))
        return CALL_UNANSWERED;
    if (is_input && transfer.descriptor.reach == REACH_OUTSIDE)
        unpinned_note(UNPINNED_INPUT);
    if (transfer.descriptor.kind == DESCRIPTOR_TIMER)
        timers_wake_dormant();
    transfer.flags = transfer.shape.flags_argument != 0
                         ? (UInt)call->arguments[transfer.shape.flags_argument]
                         : 0;
    const ULong limit =
        is_input ? transfer.descriptor.receive_limit : transfer.descriptor.send_limit;
    if (limit != 0)
        transfer.deadline = clocks_now() + limit;
    const Bool is_for_core = transfer.descriptor.is_shared && is_blocking(&transfer);
    const Word result = is_for_core                     ? transfer_in_kernel(&transfer)
                        : transfer.descriptor.is_shared ? try_as_it_is(call)
                                                        : transfer_in_scheduler(&transfer);
    if (options.data && !is_for_core && result > 0)
        note_transferred(&transfer, result);
    if (result == -VKI_EAGAIN)
        spinning_note_empty_poll();
    if (result == -VKI_EAGAIN && transfer.descriptor.reach == REACH_OUTSIDE)
        unpinned_note(UNPINNED_INPUT);
    return result;
}

void transfers_after_call(const Call *call, UWord result)
{
    const Shape shape = shape_of(call->syscall);
    if (shape.events != VKI_POLLIN || shape.data == DATA_NONE || result == 0)
        return;
    const Descriptor *descriptor = descriptor_get(call->arguments[0]);
    if (descriptor->kind != DESCRIPTOR_SIGNALS &&
        (descriptor->reach != REACH_OWN || (UInt)call->arguments[0] == 0))
        unpinned_note(UNPINNED_INPUT);
}
