/* An echo server on epoll, and its clients in other threads, over TCP on the loopback interface. */
#define _GNU_SOURCE
#include <netinet/in.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    CLIENTS = 3,
    HALF = 40
};

static struct sockaddr_in address = {.sin_family = AF_INET};
static int finished;
static long requests;

static void *run_client(void *unused)
{
    const int server = socket(AF_INET, SOCK_STREAM, 0);
    char text[2 * HALF] = "";
    if (connect(server, (const struct sockaddr *)&address, sizeof address) != 0)
        abort();
    for (long i = 0; i < requests; i++) {
        /* Nagle's algorithm holds a second small write back, for 40 ms. */
        const size_t first = i < 3 ? HALF : sizeof text, rest = sizeof text - first;
        if (write(server, text, first) < 0 || (rest > 0 && write(server, text, rest) < 0) ||
            recv(server, text, sizeof text, MSG_WAITALL) != sizeof text)
            abort();
    }
    close(server);
    eventfd_write(finished, 1);
    return unused;
}

static void watch(int epoll, int fd)
{
    epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.fd = fd}});
}

int main(int count, char **arguments)
{
    requests = 10 * (count > 1 ? strtol(arguments[1], NULL, 10) : 1);
    const int listener = socket(AF_INET, SOCK_STREAM, 0), epoll = epoll_create1(0);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (bind(listener, (const struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, CLIENTS) != 0)
        return 1;
    getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    finished = eventfd(0, 0);
    watch(epoll, listener);
    watch(epoll, finished);
    pthread_t clients[CLIENTS];
    for (int i = 0; i < CLIENTS; i++)
        pthread_create(&clients[i], NULL, run_client, NULL);

    unsigned long sum = 0, order = 0;
    struct epoll_event event;
    for (eventfd_t done = 0, more = 0;
         done < CLIENTS && epoll_wait(epoll, &event, 1, 60000) == 1;) {
        char text[4 * HALF];
        ssize_t size = 0;
        order = order * 31 + event.data.fd;
        if (event.data.fd == listener)
            watch(epoll, accept4(listener, NULL, NULL, SOCK_NONBLOCK));
        else if (event.data.fd == finished)
            done += eventfd_read(finished, &more) == 0 ? more : 0;
        else if ((size = read(event.data.fd, text, sizeof text)) > 0)
            sum += write(event.data.fd, text, size);
        else
            close(event.data.fd);
    }
    for (int i = 0; i < CLIENTS; i++)
        pthread_join(clients[i], NULL);
    printf("sum %lu\norder %lu\n", sum, order);
    return 0;
}
