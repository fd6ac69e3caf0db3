/* Pipes, socket pairs and events between threads, and each way to poll them. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include "threads/cases.h"

enum {
    LARGE = 1 << 20
};

static int ends[2];
static unsigned char sent[LARGE], received[LARGE];

static void *read_to_the_end(void *unused)
{
    (void)unused;
    unsigned hash = 0;
    for (ssize_t size; (size = read(ends[0], received, 5000)) > 0;) {
        for (ssize_t i = 0; i < size; i++)
            hash = hash * 31 + received[i];
    }
    return result_of(hash);
}

static void *receive_all(void *unused)
{
    (void)unused;
    return result_of(recv(ends[0], received, LARGE, MSG_WAITALL));
}

static void *write_later(void *unused)
{
    settle();
    return write(ends[1], &(eventfd_t){1}, sizeof(eventfd_t)) > 0 ? unused : sent;
}

static void more_than_fits(void)
{
    struct iovec pieces[] = {{sent, 70000}, {sent, 0}, {sent + 5, 300000}};
    for (unsigned i = 0; i < LARGE; i++)
        sent[i] = i * i >> 5;
    SHOW(pipe(ends));
    pthread_t reader = start(read_to_the_end, NULL);
    SHOW(write(ends[1], sent, LARGE));
    SHOW(writev(ends[1], pieces, 3));
    SHOW(fcntl(ends[1], F_GETFL));
    close(ends[1]);
    SHOW(join(reader));

    SHOW(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    reader = start(receive_all, NULL);
    SHOW(sendmsg(ends[1], &(struct msghdr){.msg_iov = pieces, .msg_iovlen = 3}, 0));
    SHOW(send(ends[1], sent, LARGE - 370000, 0));
    SHOW(join(reader));
}

static void limits_and_refusals(void)
{
    const struct timeval moment = {0, 10000};
    SHOW(recv(ends[0], received, 1, MSG_DONTWAIT));
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &moment, sizeof moment);
    setsockopt(ends[1], SOL_SOCKET, SO_SNDTIMEO, &moment, sizeof moment);
    SHOW(read(ends[0], received, 1));
    SHOW(write(ends[1], sent, LARGE) < LARGE);
    SHOW(write(ends[1], sent, LARGE));
    SHOW(pipe(ends));
    SHOW(read(ends[0], received, 0));
    SHOW(read(ends[1], received, 1));
    close(ends[0]);
    handle(SIGPIPE, SIG_IGN, 0);
    SHOW(write(ends[1], sent, 1));
    SHOW(recv(socket(AF_INET, SOCK_DGRAM, 0), received, 1, MSG_ERRQUEUE));

    /* A pipe without a reader is no exceptional condition. */
    fd_set set;
    FD_ZERO(&set);
    FD_SET(ends[1], &set);
    SHOW(select(ends[1] + 1, NULL, NULL, &set, &(struct timeval){0, 10000}));
}

static void drain(pthread_t writer)
{
    join(writer);
    SHOW(read(ends[0], received, LARGE));
}

static void each_poll(void)
{
    struct pollfd files[] = {{-1, POLLIN, 0}, {ends[0], POLLIN, 0}};
    SHOW(poll(files, 2, 0));
    pthread_t writer = start(write_later, NULL);
    SHOW(poll(files, 2, -1));
    SHOW(files[1].revents);
    drain(writer);

    fd_set set;
    FD_ZERO(&set);
    FD_SET(ends[0], &set);
    struct timeval limit = {10, 0};
    writer = start(write_later, NULL);
    SHOW(select(ends[0] + 1, &set, NULL, NULL, &limit));
    SHOW(FD_ISSET(ends[0], &set) && limit.tv_sec == 9);
    drain(writer);
    SHOW(pselect(ends[0] + 1, &set, NULL, NULL, &(struct timespec){0, 1000000}, NULL));
    SHOW(FD_ISSET(ends[0], &set));

    const int epoll = epoll_create1(0);
    struct epoll_event event = {EPOLLIN | EPOLLET, {.u32 = 7}};
    epoll_ctl(epoll, EPOLL_CTL_ADD, ends[0], &event);
    writer = start(write_later, NULL);
    SHOW(epoll_wait(epoll, &event, 1, -1));
    SHOW(epoll_wait(epoll, &event, 1, 1));
    SHOW(epoll_wait(epoll, &event, 0, -1));
    drain(writer);
}

int main(void)
{
    more_than_fits();
    limits_and_refusals();
    SHOW(pipe(ends));
    each_poll();
    ends[1] = dup(ends[0] = eventfd(0, 0));
    each_poll();
    return 0;
}
