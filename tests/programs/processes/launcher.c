/* Sleeps for 100 ms, and then runs its arguments in a child. */
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    usleep(100000);
    if (argc > 1 && fork() == 0)
        _exit(execv(argv[1], argv + 1));
    int status = 0;
    wait(&status);
    return status != 0;
}
