#include "arch/syscalls.h"

/* Newer than the headers of Valgrind 3.19. */
enum {
    NR_EPOLL_PWAIT2 = 441,
    NR_FUTEX_WAITV = 449
};

static const UChar by_number[] = {
    [__NR_alarm] = SYSCALL_ALARM,
    [__NR_clock_getres] = SYSCALL_CLOCK_GETRES,
    [__NR_clock_gettime] = SYSCALL_CLOCK_GETTIME,
    [__NR_clock_nanosleep] = SYSCALL_CLOCK_NANOSLEEP,
    [__NR_close] = SYSCALL_CLOSE,
    [__NR_epoll_pwait] = SYSCALL_EPOLL_PWAIT,
    [NR_EPOLL_PWAIT2] = SYSCALL_EPOLL_PWAIT2,
    [__NR_epoll_wait] = SYSCALL_EPOLL_WAIT,
    [__NR_execve] = SYSCALL_EXECVE,
    [__NR_execveat] = SYSCALL_EXECVEAT,
    [__NR_exit] = SYSCALL_EXIT,
    [__NR_exit_group] = SYSCALL_EXIT_GROUP,
    [__NR_futex] = SYSCALL_FUTEX,
    [NR_FUTEX_WAITV] = SYSCALL_FUTEX_WAITV,
    [__NR_getcpu] = SYSCALL_GETCPU,
    [__NR_getpid] = SYSCALL_GETPID,
    [__NR_getppid] = SYSCALL_GETPPID,
    [__NR_getrandom] = SYSCALL_GETRANDOM,
    [__NR_getrusage] = SYSCALL_GETRUSAGE,
    [__NR_gettid] = SYSCALL_GETTID,
    [__NR_gettimeofday] = SYSCALL_GETTIMEOFDAY,
    [__NR_mq_timedreceive] = SYSCALL_MQ_TIMEDRECEIVE,
    [__NR_mq_timedsend] = SYSCALL_MQ_TIMEDSEND,
    [__NR_nanosleep] = SYSCALL_NANOSLEEP,
    [__NR_open] = SYSCALL_OPEN,
    [__NR_openat] = SYSCALL_OPENAT,
    [__NR_poll] = SYSCALL_POLL,
    [__NR_ppoll] = SYSCALL_PPOLL,
    [__NR_pread64] = SYSCALL_PREAD64,
    [__NR_preadv] = SYSCALL_PREADV,
    [__NR_preadv2] = SYSCALL_PREADV2,
    [__NR_pselect6] = SYSCALL_PSELECT6,
    [__NR_read] = SYSCALL_READ,
    [__NR_readv] = SYSCALL_READV,
    [__NR_recvfrom] = SYSCALL_RECVFROM,
    [__NR_recvmsg] = SYSCALL_RECVMSG,
    [__NR_rt_sigtimedwait] = SYSCALL_RT_SIGTIMEDWAIT,
    [__NR_sched_getaffinity] = SYSCALL_SCHED_GETAFFINITY,
    [__NR_select] = SYSCALL_SELECT,
    [__NR_semtimedop] = SYSCALL_SEMTIMEDOP,
    [__NR_setitimer] = SYSCALL_SETITIMER,
    [__NR_sysinfo] = SYSCALL_SYSINFO,
    [__NR_time] = SYSCALL_TIME,
    [__NR_timer_delete] = SYSCALL_TIMER_DELETE,
    [__NR_timer_settime] = SYSCALL_TIMER_SETTIME,
    [__NR_timerfd_settime] = SYSCALL_TIMERFD_SETTIME,
    [__NR_times] = SYSCALL_TIMES,
    [__NR_wait4] = SYSCALL_WAIT4,
};

Syscall arch_syscall(UWord number)
{
    return number < COUNT_OF(by_number) ? by_number[number] : SYSCALL_OTHER;
}
