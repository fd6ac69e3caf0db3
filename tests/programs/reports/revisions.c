/* A project with a history, whose commits define ROUNDS. The work also depends on where the program
 * was built and where it runs. */
#include <string.h>
#include <unistd.h>

#ifndef ROUNDS
#define ROUNDS 1000
#endif

__attribute__((noinline)) void spin(unsigned long rounds)
{
    for (unsigned long i = 0; i < rounds; i++)
        __asm__ volatile("nop");
}

__attribute__((noinline)) void walk(const char *path)
{
    for (; *path != '\0'; path++)
        spin((unsigned char)*path % 8);
}

int main(int argc, char **argv)
{
    char folder[4096];
    walk(getcwd(folder, sizeof folder));
    walk(__FILE__);
    spin(ROUNDS);
    return argc > 1 && strcmp(argv[1], "fail") == 0;
}
