/* Known counts for each way into a PLT stub. It can be a shared library, whose calls to its own
 * functions go through stubs too. The tests name lines by their distance from their function. */
#include <stdlib.h>

#define KEPT __attribute__((noinline))

static volatile int sink;

KEPT int tail(unsigned *seed)
{
    return rand_r(seed);
}

KEPT void sometimes(int value)
{
    if (value % 4 == 0)
        srand((unsigned)value);
}

KEPT int own(void)
{
    return sink;
}

/* Without -fpie, the address of a library's function is that of its stub. */
KEPT int pointed(int (*function)(void))
{
    return function() + 1;
}

KEPT int pointed_tail(int (*function)(void))
{
    return function();
}

KEPT int direct(void)
{
    return rand() + 1;
}

int main(void)
{
    static unsigned seed;
    for (int i = 0; i < 1000; i++) {
        sink = direct();
        sink = tail(&seed);
        sink = pointed(i % 2 ? rand : own);
        sink = pointed_tail(i % 2 ? rand : own);
        sometimes(i);
    }
    return 0;
}
