/* Waits for a child on things that were the parent's own before the fork. The child takes longer
 * than the tool does to report a deadlock. The argument names the case. */
#include <stdint.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <sys/un.h>

#include "threads/cases.h"

static int is_slow_child(void)
{
    if (fork() != 0)
        return 0;
    usleep(1500000);
    return 1;
}

/* The kernel says that the peer is this process, since that has called listen. */
static int read_socket(void)
{
    const struct sockaddr_un name = {AF_UNIX, "listener"};
    const int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    if (bind(listener, (const struct sockaddr *)&name, sizeof name) != 0 ||
        listen(listener, 1) != 0)
        return 0;
    if (is_slow_child())
        _exit(write(accept(listener, NULL, NULL), "", 1) != 1);
    const int client = socket(AF_UNIX, SOCK_STREAM, 0);
    return connect(client, (const struct sockaddr *)&name, sizeof name) == 0 &&
           read(client, &(char){0}, 1) == 1;
}

static int read_timer(void)
{
    const int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    if (is_slow_child()) {
        timerfd_settime(timer, 0, &(struct itimerspec){.it_value = {0, 1000}}, NULL);
        settle();
        _exit(0);
    }
    return read(timer, &(uint64_t){0}, sizeof(uint64_t)) > 0;
}

static int await_epoll(void)
{
    const int epoll = epoll_create1(0);
    struct epoll_event event = {.events = EPOLLIN};
    if (is_slow_child()) {
        epoll_ctl(epoll, EPOLL_CTL_ADD, eventfd(1, 0), &event);
        sleep(1);
        _exit(0);
    }
    return epoll_wait(epoll, &event, 1, -1) == 1;
}

int main(int count, char **arguments)
{
    if (count != 2)
        return 2;
    return !(strcmp(arguments[1], "socket") == 0  ? read_socket()
             : strcmp(arguments[1], "timer") == 0 ? read_timer()
                                                  : await_epoll());
}
