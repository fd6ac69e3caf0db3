/* Runs two generated loops at one address, and names each in the perf map first. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void run_loop(FILE *map, unsigned char *place, const char *name, int rounds)
{
    /* mov $ROUNDS, %ecx; 1: dec %ecx; jnz 1b; ret */
    unsigned char code[] = {0xb9, 0, 0, 0, 0, 0xff, 0xc9, 0x75, 0xfc, 0xc3};
    memcpy(code + 1, &rounds, sizeof rounds);
    memcpy(place, code, sizeof code);
    fprintf(map, "not a line of a map\n%p %zx %s\r\n", (void *)place, sizeof code, name);
    fflush(map);
    ((void (*)(void))place)();
}

int main(void)
{
    char path[64];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", (int)getpid());
    FILE *map = fopen(path, "w");
    unsigned char *place =
        mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (map == NULL || place == MAP_FAILED)
        return 1;
    run_loop(map, place, "first loop", 1000);
    run_loop(map, place + 64, "another place", 20);
    run_loop(map, place, "second loop", 30000);
    return fclose(map) != 0 || unlink(path) != 0;
}
