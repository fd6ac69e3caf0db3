/* Feeds every source that --deterministic=yes pins into a loop, and prints what each gave. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/time.h>
#include <sys/times.h>
#include <sys/timex.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#if !defined(__aarch64__)
#include <x86intrin.h>
#endif

static void feed(const char *source, uint64_t value)
{
    static volatile unsigned char memory[1 << 16];
    printf("%s %llu\n", source, (unsigned long long)value);
    for (uint64_t i = 0; i < value % 1009; i++)
        memory[(value + i * 4099) % sizeof memory]++;
}

static void feed_randomness(void)
{
    uint64_t value = 0;
    feed("AT_RANDOM", *(const uint64_t *)getauxval(AT_RANDOM));
    if (getrandom(&value, sizeof value, 0) > 0)
        feed("getrandom", value);
    if (read(dup(open("/dev/urandom", O_RDONLY)), &value, sizeof value) > 0)
        feed("urandom", value);
    if (readv(open("/dev/random", O_RDONLY), &(struct iovec){&value, sizeof value}, 1) > 0)
        feed("random", value);
}

static void feed_clocks(void)
{
    struct timespec precise;
    for (clockid_t clock = CLOCK_REALTIME; clock <= CLOCK_BOOTTIME; clock++) {
        clock_gettime(clock, &precise);
        feed("clock", precise.tv_sec * 1000000000ULL + precise.tv_nsec);
    }
    struct timeval day;
    gettimeofday(&day, NULL);
    feed("gettimeofday", day.tv_sec + day.tv_usec);
    feed("time", time(NULL));
    feed("times", times(&(struct tms){0}));
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    feed("getrusage", usage.ru_utime.tv_usec + usage.ru_maxrss);
    struct sysinfo system;
    sysinfo(&system);
    feed("uptime", system.uptime);
    feed("free_memory", system.freeram + system.procs);
    struct ntptimeval adjusted;
    ntp_gettime(&adjusted);
    feed("ntp_gettime", adjusted.time.tv_sec + adjusted.time.tv_usec + adjusted.maxerror);
    getrusage(RUSAGE_CHILDREN, &usage);
    feed("children", usage.ru_utime.tv_usec);
}

static void feed_machine(void)
{
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    feed("affinity", CPU_COUNT(&cores));
    feed("online", sysconf(_SC_NPROCESSORS_ONLN));
    feed("configured", sysconf(_SC_NPROCESSORS_CONF));
    feed("core", sched_getcpu());
}

#if defined(__aarch64__)
#define FEED_REGISTER(name)                                                                        \
    do {                                                                                           \
        uint64_t value;                                                                            \
        __asm__ volatile("mrs %0, " name : "=r"(value));                                           \
        feed(name, value);                                                                         \
    } while (0)

static void feed_processor(void)
{
    FEED_REGISTER("cntvct_el0");
    FEED_REGISTER("cntfrq_el0");
    FEED_REGISTER("ctr_el0");
    FEED_REGISTER("dczid_el0");
    feed("hwcap", getauxval(AT_HWCAP));
    feed("hwcap2", getauxval(AT_HWCAP2));
    const int file = open("/proc/self/auxv", O_RDONLY);
    for (uint64_t entry[2]; read(file, entry, sizeof entry) > 0;) {
        if (entry[0] == AT_HWCAP)
            feed("hwcap_in_file", entry[1]);
    }
}
#else
static void feed_processor(void)
{
    uint64_t value;
    unsigned core;
    __asm__ volatile("rdrand %0" : "=r"(value) : : "cc");
    feed("rdrand", value);
    feed("rdtsc", __rdtsc());
    feed("rdtscp", __rdtscp(&core));
    feed("rdtscp_core", core);
    feed("avx2", __builtin_cpu_supports("avx2") != 0);
    feed("sse4.2", __builtin_cpu_supports("sse4.2") != 0);
}
#endif

static void feed_memory_map(void)
{
    uint64_t hash = 0;
    FILE *map = fopen("/proc/self/maps", "r");
    for (int character; (character = getc(map)) != EOF;)
        hash = hash * 31 + character;
    fclose(map);
    feed("maps", hash);
}

int main(void)
{
    for (char **variable = environ; *variable != NULL; variable++)
        feed(*variable, (uintptr_t)*variable);
    feed("stack", (uintptr_t)__builtin_frame_address(0));
    feed("heap", (uintptr_t)malloc(1));
    feed_randomness();
    feed_clocks();
    feed_machine();
    feed_processor();
    feed_memory_map();
    return 0;
}
