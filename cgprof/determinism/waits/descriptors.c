#include "determinism/waits/descriptors.h"

#include "base/memory.h"

enum {
    MEMORY_DEVICES = 1, /* the major number of /dev/null, /dev/zero and /dev/urandom */
    MAJOR_SHIFT = 8,
    CLOSE_RANGE_CLOEXEC = 4
};

static XArray *table; /* by number */
static Reach watched_reach;

UWord descriptors_end(void)
{
    return table != NULL ? VG_(sizeXA)(table) : 0;
}

static Descriptor *slot_of(UWord fd)
{
    if (table == NULL)
        table = array_new(sizeof(Descriptor));
    while (descriptors_end() <= fd)
        VG_(addToXA)(table, &(Descriptor){0});
    return VG_(indexXA)(table, (Word)fd);
}

const Descriptor *descriptor_known(UWord fd)
{
    return fd < descriptors_end() && slot_of(fd)->kind != DESCRIPTOR_UNKNOWN ? slot_of(fd) : NULL;
}

static DescriptorKind kind_of(const struct vg_stat *status)
{
    if (VKI_S_ISREG(status->mode) || VKI_S_ISDIR(status->mode) || VKI_S_ISBLK(status->mode) ||
        (VKI_S_ISCHR(status->mode) && status->rdev >> MAJOR_SHIFT == MEMORY_DEVICES))
        return DESCRIPTOR_FILE;
    return VKI_S_ISSOCK(status->mode)   ? DESCRIPTOR_SOCKET
           : VKI_S_ISFIFO(status->mode) ? DESCRIPTOR_PIPE
                                        : DESCRIPTOR_OTHER;
}

Descriptor *descriptor_get(UWord fd)
{
    static Descriptor closed;
    struct vg_stat status;
    fd = (UInt)fd;
    if (descriptor_known(fd) != NULL)
        return slot_of(fd);
    closed = (Descriptor){.kind = DESCRIPTOR_FILE};
    if (VG_(fstat)((Int)fd, &status) != 0)
        return &closed;
    const DescriptorKind kind = kind_of(&status);
    *slot_of(fd) =
        (Descriptor){kind, kind == DESCRIPTOR_FILE ? REACH_OWN : REACH_OUTSIDE, .is_shared = True};
    return slot_of(fd);
}

Reach descriptor_reach(UWord fd)
{
    const Descriptor *descriptor = descriptor_get(fd);
    return descriptor->kind == DESCRIPTOR_EPOLL ? watched_reach : descriptor->reach;
}

void descriptor_set_reach(UWord fd, Reach reach)
{
    Descriptor *descriptor = descriptor_get(fd);
    descriptor->reach = reach;
    if (descriptor->is_watched)
        watched_reach = VG_MAX(watched_reach, reach);
}

static void forget(UWord fd)
{
    if (descriptor_known(fd) == NULL)
        return;
    Timer *timer = slot_of(fd)->timer;
    *slot_of(fd) = (Descriptor){0};
    for (UWord copy = 0; timer != NULL && copy < descriptors_end(); copy++) {
        if (slot_of(copy)->timer == timer) {
            timer->id = (Int)copy;
            return;
        }
    }
    if (timer != NULL)
        timer_delete(timer);
}

Descriptor *descriptor_add(UWord fd, DescriptorKind kind, Reach reach)
{
    forget(fd);
    *slot_of(fd) = (Descriptor){.kind = kind, .reach = reach};
    return slot_of(fd);
}

static void copy(UWord from, UWord to)
{
    if ((UInt)from == to)
        return;
    const Descriptor original = *descriptor_get(from);
    forget(to);
    *slot_of(to) = original;
}

static void add_pair(Addr address, DescriptorKind kind)
{
    const Int *pair = (const Int *)address;
    descriptor_add(pair[0], kind, REACH_OWN);
    descriptor_add(pair[1], kind, REACH_OWN);
}

void descriptors_after_call(const Call *call, Word result)
{
    const UWord *arguments = call->arguments;
    /* Even a close that fails has closed. */
    if (call->syscall == SYSCALL_CLOSE)
        forget((UInt)arguments[0]);
    switch (result >= 0 ? call->syscall : SYSCALL_OTHER) {
    case SYSCALL_CLOSE_RANGE:
        for (UWord fd = (UInt)arguments[0]; !(arguments[2] & CLOSE_RANGE_CLOEXEC) &&
                                            fd <= (UInt)arguments[1] && fd < descriptors_end();
             fd++)
            forget(fd);
        break;
    case SYSCALL_FCNTL:
        if ((Int)arguments[1] == VKI_F_DUPFD || (Int)arguments[1] == VKI_F_DUPFD_CLOEXEC)
            copy(arguments[0], result);
        break;
    case SYSCALL_DUP:
    case SYSCALL_DUP2:
    case SYSCALL_DUP3:
        copy(arguments[0], result);
        break;
    case SYSCALL_PIPE:
    case SYSCALL_PIPE2:
        add_pair(arguments[0], DESCRIPTOR_PIPE);
        break;
    case SYSCALL_SOCKETPAIR:
        add_pair(arguments[3], DESCRIPTOR_SOCKET);
        break;
    case SYSCALL_EVENTFD:
    case SYSCALL_EVENTFD2:
        descriptor_add(result, DESCRIPTOR_OTHER, REACH_OWN);
        break;
    case SYSCALL_EPOLL_CREATE:
    case SYSCALL_EPOLL_CREATE1:
        descriptor_add(result, DESCRIPTOR_EPOLL, REACH_OWN);
        break;
    case SYSCALL_EPOLL_CTL:
        descriptor_get(arguments[2])->is_watched = True;
        watched_reach = VG_MAX(watched_reach, descriptor_reach(arguments[2]));
        break;
    case SYSCALL_SIGNALFD:
    case SYSCALL_SIGNALFD4:
        if ((Int)arguments[0] < 0)
            descriptor_add(result, DESCRIPTOR_SIGNALS, REACH_OPEN);
        break;
    case SYSCALL_TIMERFD_CREATE:
        descriptor_add(result, DESCRIPTOR_TIMER, REACH_OWN)->timer =
            timer_new(TIMER_DESCRIPTOR, (Int)result, (vki_clockid_t)arguments[0]);
        break;
    default:
        break;
    }
}

void descriptors_share_all(void)
{
    for (UWord fd = 0; fd < descriptors_end(); fd++) {
        const DescriptorKind kind = slot_of(fd)->kind;
        /* The other process could set the timer, or add to what the epoll watches. */
        if (kind == DESCRIPTOR_TIMER)
            descriptor_set_reach(fd, REACH_OPEN);
        if (kind == DESCRIPTOR_EPOLL)
            watched_reach = VG_MAX(watched_reach, REACH_OPEN);
        if (kind != DESCRIPTOR_PIPE && kind != DESCRIPTOR_SOCKET && kind != DESCRIPTOR_OTHER)
            continue;
        slot_of(fd)->is_shared = True;
        descriptor_set_reach(fd, REACH_OUTSIDE);
    }
}
