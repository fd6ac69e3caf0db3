/* A program for cgprof check. -DNOP adds one instruction, and -DLEAK one allocation. Its argument
 * makes it misbehave. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void *volatile block;

__attribute__((noinline)) void compute(int rounds)
{
    for (int i = 0; i < rounds; i++)
        __asm__ volatile("nop");
#ifdef NOP
    __asm__ volatile("nop");
#endif
}

__attribute__((noinline)) void allocate(void)
{
    block = malloc(8);
#ifdef LEAK
    block = malloc(8);
#endif
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "";
    compute(1000);
    allocate();
    if (strcmp(mode, "crash") == 0)
        raise(SIGSEGV);
    if (strcmp(mode, "pid") == 0)
        compute(getpid() % 1000);
    if (strcmp(mode, "hang") == 0) {
        fork();
        pause();
    }
    if (strcmp(mode, "fork") == 0 && fork() == 0)
        execl(argv[0], argv[0], (char *)NULL);
    char byte = 0;
    if (getenv("SAY") != NULL && read(STDIN_FILENO, &byte, 1) == 1)
        return write(STDOUT_FILENO, &byte, 1) == 1 ? 5 : 6;
    return 0;
}
