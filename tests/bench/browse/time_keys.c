/* Runs a full-screen command on a terminal of 80x24, and times its start and each of some keys.
 *
 * Usage: time_keys COMMAND... <KEYS, with a group of keys on each line, and \r for Enter and \e for
 * Esc. For the start and for each group, it prints milliseconds of wall time, those of CPU time,
 * and the group. Each is followed by a key that means nothing, and is over when that rings the
 * bell. */
#include <poll.h>
#include <pty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_MILLISECONDS = 60000
};

static _Noreturn void die(const char *why)
{
    fprintf(stderr, "time_keys: %s\n", why);
    exit(2);
}

static double milliseconds(clockid_t clock)
{
    struct timespec now;
    if (clock_gettime(clock, &now) != 0)
        die("the command has ended");
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void press(int terminal, const char *keys)
{
    for (; *keys != '\0'; keys++) {
        char key = *keys;
        if (key == '\\' && keys[1] != '\0')
            key = *++keys == 'r' ? '\r' : '\033';
        if (write(terminal, &key, 1) != 1)
            die("the terminal takes no keys");
    }
}

static void wait_for_bell(int terminal)
{
    char bytes[1 << 14];
    for (ssize_t count = 0; memchr(bytes, '\a', (size_t)count) == NULL;)
        if (poll(&(struct pollfd){terminal, POLLIN, 0}, 1, PATIENCE_MILLISECONDS) != 1 ||
            (count = read(terminal, bytes, sizeof bytes)) <= 0)
            die("the command does not answer");
}

int main(int argc, char **argv)
{
    if (argc < 2)
        die("name a command");
    int terminal = -1;
    double wall = milliseconds(CLOCK_MONOTONIC), cpu = 0;
    const pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){24, 80, 0, 0});
    if (child == 0) {
        execvp(argv[1], argv + 1);
        die("cannot run the command");
    }
    clockid_t cpu_clock = 0;
    if (child < 0 || clock_getcpuclockid(child, &cpu_clock) != 0)
        die("cannot start the command");
    char keys[256] = "";
    do {
        keys[strcspn(keys, "\n")] = '\0';
        press(terminal, keys);
        press(terminal, "~");
        wait_for_bell(terminal);
        const double new_wall = milliseconds(CLOCK_MONOTONIC), new_cpu = milliseconds(cpu_clock);
        printf("%.1f %.1f %s\n", new_wall - wall, new_cpu - cpu, *keys != '\0' ? keys : "start");
        wall = new_wall;
        cpu = new_cpu;
    } while (fgets(keys, sizeof keys, stdin) != NULL);
    close(terminal);
    waitpid(child, NULL, 0);
    return 0;
}
