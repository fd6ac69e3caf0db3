#include "base/usage.h"

#include "base/valgrind.h"

static const HChar usage[] =
    "    --cgprof-out-file=NAME       the profile; %p is the process id [cgprof.out.%p]\n"
    "                                 The default is in $CGPROF_DIR, if that is set\n"
    "\n"
    "  what to count:\n"
    "    --cache-sim=yes|no           data accesses and cache misses [yes]\n"
    "    --I1=SIZE,WAYS,LINE          first-level instruction cache [32768,8,64]\n"
    "    --D1=SIZE,WAYS,LINE          first-level data cache [32768,8,64]\n"
    "    --LL=SIZE,WAYS,LINE          last-level cache [8388608,16,64]\n"
    "    --heap=yes|no                allocations and frees [yes]\n"
    "    --branch-sim=no|yes          branches and mispredictions [no]\n"
    "    --collect-jumps=no|yes       how often each jump is taken [no]\n"
    "    --collect-systime=no|yes|msec|usec|nsec  system calls and their time [no]\n"
    "    --contexts=yes|no            the calling-context tree [yes]\n"
    "\n"
    "  when to count:\n"
    "    --region=GLOB                only in matching functions and named regions\n"
    "    --toggle-collect=GLOB        flip counting on entering and leaving a function\n"
    "    --collect-atstart=yes|no     count from the start [yes]\n"
    "    --instr-atstart=yes|no       instrument from the start [yes]\n"
    "\n"
    "  the same count every time:\n"
    "    --deterministic=no|yes       pin the environment, randomness, clocks and CPU [no]\n"
    "    --seed=NUMBER                the seed of that randomness [0]\n"
    "    --keep-env=GLOB              pass matching variables on to the program\n"
    "    --cpu=x86-64-v2|x86-64-v3|host  the CPU it sees [host; x86-64-v3 if deterministic]\n"
    "\n"
    "  whom to charge:\n"
    "    --skip-plt=yes|no            charge PLT stubs to their callers [yes]\n"
    "    --fn-skip=GLOB               charge matching functions to their callers\n"
    "    --alloc-fn=GLOB              charge the allocations of matching functions to their "
    "callers\n"
    "    --separate-threads=no|yes    a profile for each thread [no]\n"
    "\n"
    "  what to write, and when:\n"
    "    --dump-instr=no|yes          costs for each instruction [no]\n"
    "    --dump-line=yes|no           costs for each source line [yes]\n"
    "    --dump-before=GLOB           write a part on entering a function\n"
    "    --dump-after=GLOB            write a part on leaving a function\n"
    "    --zero-before=GLOB           drop the counts on entering a function\n"
    "    --dump-every-bb=COUNT        write a part every COUNT blocks [0, never]\n"
    "    --combine-dumps=no|yes       all parts in one file [no]\n"
    "    --compress-strings=yes|no    write each name once [yes]\n"
    "    --compress-pos=yes|no        write positions as differences [yes]\n"
    "    --callgrind-out-file=NAME    the same as --cgprof-out-file\n"
    "    --defaults=cgprof|callgrind  whose file name, events and caches are the default "
    "[cgprof]\n";

void usage_print(void)
{
    VG_(printf)("%s", usage);
}

void usage_print_debug(void)
{
    VG_(printf)("    --lineage-*                  set by cgprof itself across a traced exec\n");
}
