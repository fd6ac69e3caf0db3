#include "determinism/waits/sockets.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/base/unpinned.h"
#include "determinism/waits/descriptors.h"

enum {
    RECEIVE_TIMEOUT_OPTION = 20,
    SEND_TIMEOUT_OPTION = 21,
    UNSENT_BYTES_REQUEST = 0x894b,
    SOCKET_TYPE_MASK = 0xf,
    LOOPBACK_NETWORK = 127,
    /* By default, Linux picks ports at random from here up. */
    FIRST_PICKED_PORT = 32768
};

typedef struct {
    union {
        vki_sa_family_t family;
        struct vki_sockaddr_in in4;
        struct vki_sockaddr_in6 in6;
        struct vki_sockaddr_un local;
    };
    UInt size;
} Address;

static Address name_of(UWord fd, Bool is_of_peer)
{
    Address address = {.size = sizeof address.local};
    kernel_call(is_of_peer ? __NR_getpeername : __NR_getsockname,
                (const UWord[6]){fd, (UWord)&address, (UWord)&address.size});
    return address;
}

static Address read_address(Addr from, UInt size)
{
    Address address = {.size = VG_MIN(size, sizeof address.local)};
    if (client_readable(from, address.size) != NULL)
        VG_(memcpy)(&address, (const void *)from, address.size);
    return address;
}

/* 0 if it has none. */
static UInt port_of(const Address *address)
{
    const Bool has_port = address->family == VKI_AF_INET || address->family == VKI_AF_INET6;
    return has_port ? __builtin_bswap16(address->in4.sin_port) : 0;
}

static Bool is_loopback(const Address *address)
{
    static const UChar own[16] = {[15] = 1}, mapped[] = {[10] = 0xff, 0xff, LOOPBACK_NETWORK};
    const UChar *in4 = (const UChar *)&address->in4.sin_addr,
                *in6 = (const UChar *)&address->in6.sin6_addr;
    if (address->family == VKI_AF_INET)
        return in4[0] == LOOPBACK_NETWORK || address->in4.sin_addr.s_addr == 0;
    return address->family == VKI_AF_INET6 &&
           (VG_(memcmp)(in6, own, sizeof own) == 0 || VG_(memcmp)(in6, mapped, sizeof mapped) == 0);
}

/* Of a local socket: the process that has called connect or listen at the other end. */
static Bool has_own_peer(UWord fd)
{
    struct {
        Int pid, user, group;
    } peer = {0};
    KERNEL(getsockopt, fd, VKI_SOL_SOCKET, LINUX_SO_PEERCRED, (UWord)&peer,
           (UWord) & (UInt){sizeof peer});
    return peer.pid == VG_(getpid)();
}

/* A connection stays in the process if that has the listener, and has shared it with nobody. */
static Reach reach_of_connection(UWord fd, const Address *given)
{
    const Bool is_local = given->family == VKI_AF_UNIX;
    if (!(is_local ? has_own_peer(fd) : is_loopback(given)))
        return REACH_OUTSIDE;
    const Address peer = is_local ? name_of(fd, True) : *given;
    for (UWord other = 0; other < descriptors_end(); other++) {
        const Descriptor *known = descriptor_known(other);
        if (known == NULL || known->is_shared || !known->is_listening)
            continue;
        const Address name = name_of(other, False);
        if (is_local ? VG_(memcmp)(&name.local, &peer.local, sizeof name.local) == 0
                     : known->is_tcp && port_of(&name) == port_of(&peer))
            return REACH_OWN;
    }
    return REACH_OUTSIDE;
}

static void note_port(Addr address)
{
    const Address given = read_address(address, offsetof(struct vki_sockaddr_in, sin_addr));
    if (port_of(&given) >= FIRST_PICKED_PORT)
        unpinned_note(UNPINNED_PORTS);
}

/* A client can have closed its end before the server accepts it, so the ports are remembered. */
static UChar own_clients[1 << 16];

static void after_connect(UWord fd, Addr address, UInt size)
{
    const Address peer = read_address(address, size);
    const Reach reach = reach_of_connection(fd, &peer);
    const Address name = name_of(fd, False);
    descriptor_set_reach(fd, reach);
    if (reach == REACH_OWN && port_of(&name) != 0)
        own_clients[port_of(&name)] = True;
}

static void after_accept(UWord listener, UWord fd)
{
    const Descriptor parent = *descriptor_get(listener);
    const Address peer = name_of(fd, True);
    UChar *is_own = &own_clients[port_of(&peer)];
    const Bool is_from_here =
        peer.family == VKI_AF_UNIX ? has_own_peer(fd) : *is_own && is_loopback(&peer);
    /* A fork that has shared the listener may have shared the client's end too. */
    const Reach reach = is_from_here && !parent.is_shared ? REACH_OWN : REACH_OUTSIDE;
    *is_own = False;
    Descriptor *accepted = descriptor_add(fd, DESCRIPTOR_SOCKET, reach);
    accepted->is_tcp = parent.is_tcp;
    accepted->receive_limit = parent.receive_limit;
    accepted->send_limit = parent.send_limit;
    if (reach == REACH_OUTSIDE)
        unpinned_note(UNPINNED_INPUT);
}

/* The kernel would give the time-out back in steps of its own clock. */
static void after_option(const UWord *arguments)
{
    const Int option = (Int)arguments[2];
    const struct vki_timeval *limit = client_readable(arguments[3], sizeof *limit);
    if ((Int)arguments[1] != VKI_SOL_SOCKET || limit == NULL)
        return;
    if (option == RECEIVE_TIMEOUT_OPTION)
        descriptor_get(arguments[0])->receive_limit = nanoseconds_of_timeval(*limit);
    else if (option == SEND_TIMEOUT_OPTION)
        descriptor_get(arguments[0])->send_limit = nanoseconds_of_timeval(*limit);
}

static Bool has_unsent_bytes(UWord fd)
{
    Int count = 0;
    KERNEL(ioctl, fd, UNSENT_BYTES_REQUEST, (UWord)&count);
    return count > 0;
}

/* Nagle's algorithm holds a small message until an acknowledgement comes, which a timer sends. */
static void push(UWord fd)
{
    const Descriptor *socket = descriptor_known((UInt)fd);
    if (socket == NULL || !socket->is_tcp || socket->reach != REACH_OWN || !has_unsent_bytes(fd))
        return;
    Int no_delay = 0;
    KERNEL(getsockopt, fd, VKI_IPPROTO_TCP, VKI_TCP_NODELAY, (UWord)&no_delay,
           (UWord) & (UInt){sizeof no_delay});
    KERNEL(setsockopt, fd, VKI_IPPROTO_TCP, VKI_TCP_NODELAY, (UWord) & (Int){1}, sizeof no_delay);
    KERNEL(setsockopt, fd, VKI_IPPROTO_TCP, VKI_TCP_NODELAY, (UWord)&no_delay, sizeof no_delay);
    if (has_unsent_bytes(fd))
        unpinned_note(UNPINNED_TCP);
}

void sockets_after_call(const Call *call, Word result)
{
    const UWord *arguments = call->arguments;
    if (call->syscall == SYSCALL_CONNECT && (result == 0 || result == -LINUX_EINPROGRESS))
        after_connect(arguments[0], arguments[1], arguments[2]);
    switch (result >= 0 ? call->syscall : SYSCALL_OTHER) {
    case SYSCALL_SOCKET:
        descriptor_add(result, DESCRIPTOR_SOCKET, REACH_OPEN)->is_tcp =
            ((Int)arguments[0] == VKI_AF_INET || (Int)arguments[0] == VKI_AF_INET6) &&
            (arguments[1] & SOCKET_TYPE_MASK) == VKI_SOCK_STREAM;
        break;
    case SYSCALL_LISTEN:
        descriptor_get(arguments[0])->is_listening = True;
        break;
    case SYSCALL_ACCEPT:
    case SYSCALL_ACCEPT4:
        after_accept(arguments[0], result);
        note_port(arguments[1]);
        break;
    case SYSCALL_GETPEERNAME:
    case SYSCALL_GETSOCKNAME:
        note_port(arguments[1]);
        break;
    case SYSCALL_SETSOCKOPT:
        after_option(arguments);
        break;
    case SYSCALL_SENDMSG:
        /* It may have carried descriptors. */
        if (((const struct vki_msghdr *)arguments[1])->msg_controllen > 0 &&
            descriptor_reach(arguments[0]) != REACH_OWN)
            descriptors_share_all();
        push(arguments[0]);
        break;
    case SYSCALL_SENDFILE:
    case SYSCALL_SENDMMSG:
    case SYSCALL_SENDTO:
    case SYSCALL_WRITE:
    case SYSCALL_WRITEV:
        push(arguments[0]);
        break;
    default:
        break;
    }
}
