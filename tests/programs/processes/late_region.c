/* Enters a region, and a named one, between long stretches of other work. */
#include "work.h"

#include <cgprof.h>

FUNCTION static void measured(void)
{
    work(1);
}

int main(void)
{
    for (int round = 0; round < 2; round++) {
        work(60);
        measured();
        work(60);
        CGPROF_REGION_BEGIN("marked");
        work(3);
        CGPROF_REGION_END("marked");
    }
    return 0;
}
