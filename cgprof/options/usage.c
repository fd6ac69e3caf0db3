#include "options/usage.h"

#include "base/valgrind.h"
#include "cgprof_tool_usage.h"

void usage_print(void)
{
    VG_(printf)("%s", cgprof_tool_usage);
}

void usage_print_debug(void)
{
    VG_(printf)
    ("    --inherited-*                  set by cgprof itself across a traced exec\n"
     "    --receipt=FILE               removed once the profile is whole; for cgprof run\n");
}
