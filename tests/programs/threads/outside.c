/* Does the one thing that its argument names, which the tool cannot pin. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/aio_abi.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "threads/cases.h"

static int holder;

static long read_input(void)
{
    return read(0, &(char){0}, 1);
}

static long time_input(void)
{
    const time_t before = time(NULL);
    const int pipe = open("pipe", O_RDONLY);
    const long result = read(pipe, &(char){0}, 1);
    printf("%ld\n", time(NULL) - before);
    return result;
}

static long poll_child(void)
{
    if (fork() == 0)
        _exit(0);
    return waitpid(-1, NULL, WNOHANG);
}

static long await_signal(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGUSR1);
    sigprocmask(SIG_BLOCK, &set, NULL);
    close(creat("ready", 0600));
    return sigwaitinfo(&set, NULL);
}

static long share_memory(void)
{
    const int fd = open("shared", O_RDWR | O_CREAT, 0600);
    return mmap(NULL, 1, PROT_WRITE, MAP_SHARED, fd, 0) == MAP_FAILED ? -1 : 0;
}

static long set_up_io(void)
{
    return syscall(SYS_io_setup, 1, &(aio_context_t){0});
}

static long read_load(void)
{
    return open("/proc/loadavg", O_RDONLY);
}

static long read_own_link(void)
{
    char id[16];
    return readlink("/proc/self", id, sizeof id);
}

static long stat_new_file(void)
{
    close(creat("new", 0600));
    return stat("new", &(struct stat){0});
}

/* Reading it would move the access time that the program has seen. */
static long stat_and_open(void)
{
    return stat("unread", &(struct stat){0}) + open("unread", O_RDONLY);
}

/* The file is left, so a second run draws a name that is taken. */
static long make_temporary(void)
{
    char name[] = "temporary-XXXXXX";
    return mkstemp(name);
}

static long ask_for_port(void)
{
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {0}};
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    return bind(fd, (struct sockaddr *)&address, sizeof address) +
           getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address});
}

static void *unlock_later(void *unused)
{
    settle();
    close(holder);
    return unused;
}

static long block_in_kernel(void)
{
    flock(holder = open(".", O_RDONLY), LOCK_EX);
    start(unlock_later, NULL);
    return flock(open(".", O_RDONLY), LOCK_EX);
}

static const struct {
    const char *name;
    long (*act)(void);
} ways[] = {
    {"input", read_input},         {"timed_input", time_input}, {"child", poll_child},
    {"signal", await_signal},      {"memory", share_memory},    {"io", set_up_io},
    {"load", read_load},           {"new_file", stat_new_file}, {"unread_file", stat_and_open},
    {"temporary", make_temporary}, {"port", ask_for_port},      {"lock", block_in_kernel},
    {"link", read_own_link}};

int main(int count, char **arguments)
{
    for (size_t i = 0; count > 1 && i < sizeof ways / sizeof *ways; i++) {
        if (strcmp(arguments[1], ways[i].name) == 0)
            return ways[i].act() < 0;
    }
    return 2;
}
