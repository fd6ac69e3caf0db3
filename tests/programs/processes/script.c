/* Does what its arguments say, in order, so that one program serves many tests. The functions
 * one, ten and hundred each cost that many thousand instructions. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <callgrind.h>
#include <cgprof.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__aarch64__)
#define LOOP(rounds) "mov w9, #" #rounds "\n1: subs w9, w9, #1\nb.ne 1b\n"
#else
#define LOOP(rounds) "mov $" #rounds ", %ecx\n1: dec %ecx\njnz 1b\n"
#endif

#define WORK(name, rounds)                                                                         \
    void name(void);                                                                               \
    __asm__(".text\n.type " #name ", @function\n" #name ": " LOOP(rounds) "ret\n.size " #name      \
                                                                          ", . - " #name)

WORK(one, 499);
WORK(ten, 4999);
WORK(hundred, 49999);

enum {
    CACHEGRIND_START = 0x43470000,
    CACHEGRIND_STOP
};

static char *program, **next;
static void run(void);

static char *argument(void)
{
    if (*next == NULL)
        abort();
    return *next++;
}

/* These run the words up to the matching "end". */
__attribute__((noinline)) static void outer(void)
{
    run();
}

__attribute__((noinline)) static void inner(void)
{
    run();
}

static void *thread_main(void *unused)
{
    run();
    return unused;
}

static void in_thread(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, thread_main, NULL) != 0 || pthread_join(thread, NULL) != 0)
        abort();
}

/* The child runs the words up to "join", and the parent goes on from there. */
static void in_child(void)
{
    char **join = next;
    int status = 0;
    while (strcmp(*join, "join") != 0)
        join++;
    if (fork() == 0) {
        *join = NULL;
        run();
        _exit(0);
    }
    if (wait(&status) < 0 || status != 0)
        abort();
    next = join + 1;
}

static void exec_self(void)
{
    next[-1] = program;
    execv(program, next - 1);
    abort();
}

static void exec_other(void)
{
    char *const arguments[] = {argument(), NULL};
    execv(arguments[0], arguments);
}

static void change_folder(void)
{
    if (chdir(argument()) != 0)
        abort();
}

/* Says that it has arrived, and stays busy until the named file exists. */
static void await_file(void)
{
    const char *path = argument();
    if (write(STDOUT_FILENO, path, strlen(path)) < 0)
        abort();
    while (access(path, F_OK) != 0)
        usleep(10);
}

#define ON(name, action)                                                                           \
    if (strcmp(word, name) == 0) {                                                                 \
        action;                                                                                    \
        return 1;                                                                                  \
    }

static int request(const char *word)
{
    ON("dump", CALLGRIND_DUMP_STATS)
    ON("dump-at", CALLGRIND_DUMP_STATS_AT(argument()))
    ON("zero", CALLGRIND_ZERO_STATS)
    ON("toggle", CALLGRIND_TOGGLE_COLLECT)
    ON("start", CALLGRIND_START_INSTRUMENTATION)
    ON("stop", CALLGRIND_STOP_INSTRUMENTATION)
    ON("cg-start", VALGRIND_DO_CLIENT_REQUEST_STMT(CACHEGRIND_START, 0, 0, 0, 0, 0))
    ON("cg-stop", VALGRIND_DO_CLIENT_REQUEST_STMT(CACHEGRIND_STOP, 0, 0, 0, 0, 0))
    ON("open", CGPROF_REGION_BEGIN(argument()))
    ON("close", CGPROF_REGION_END(argument()))
    return 0;
}

static int act(const char *word)
{
    ON("one", one())
    ON("ten", ten())
    ON("hundred", hundred())
    ON("outer", outer())
    ON("inner", inner())
    ON("thread", in_thread())
    ON("name", pthread_setname_np(pthread_self(), argument()))
    ON("fork", in_child())
    ON("exec", exec_self())
    ON("try-exec", exec_other())
    ON("cd", change_folder())
    ON("await", await_file())
    return request(word);
}

static void run(void)
{
    for (const char *word; (word = *next) != NULL && (next++, strcmp(word, "end") != 0);) {
        if (!act(word))
            abort();
    }
}

int main(int count, char **words)
{
    (void)count;
    program = words[0];
    next = words + 1;
    run();
    return 0;
}
