/* Valid as C89 and as C++98, where the region is left by an exception. */
#include <cgprof.h>

static volatile int sink;

static void work(void)
{
#ifdef __cplusplus
    CGPROF_REGION("scope");
    throw 1;
#else
    CGPROF_REGION_BEGIN("scope");
    sink++;
    CGPROF_REGION_END("scope");
#endif
}

int main(void)
{
    CGPROF_REGION_BEGIN("whole run");
#ifdef __cplusplus
    try {
        work();
    } catch (int) {
        sink++;
    }
#else
    work();
#endif
    CGPROF_REGION_BEGIN("after");
    CGPROF_REGION_END("after");
    CGPROF_REGION_END("whole run");
    return sink - 1;
}
