/* Built twice, with and without -DINNER, into one program with two static functions `helper`. One
 * runs under the other, with a third function between them. -DTWO_PATHS runs that one by itself
 * too. */
#include "work.h"

void between(void);

#ifdef INNER
FUNCTION static void helper(void)
{
    work(2);
}

FUNCTION void between(void)
{
    helper();
    work(1);
}
#else
FUNCTION static void helper(void)
{
    between();
    work(1);
}

int main(void)
{
    helper();
#ifdef TWO_PATHS
    between();
#endif
    work(8);
    return 0;
}
#endif
