/* Preloaded, it makes programs repeat under a tool that has no --deterministic. Lua seeds its
 * hashes and pivots from the clocks, and SQLite names its temporary files from /dev/urandom. */
#include <fcntl.h>
#include <string.h>
#include <time.h>

time_t stopped_time(time_t *now) __asm__("time");
clock_t stopped_clock(void) __asm__("clock");
int open_without_entropy(const char *path, int flags, mode_t mode) __asm__("open64");

time_t stopped_time(time_t *now)
{
    if (now != NULL)
        *now = 1;
    return 1;
}

clock_t stopped_clock(void)
{
    return 1;
}

int open_without_entropy(const char *path, int flags, mode_t mode)
{
    return openat(AT_FDCWD, strcmp(path, "/dev/urandom") == 0 ? "/dev/zero" : path, flags, mode);
}
