/* Virtual time, in nanoseconds since the first process started.
 *
 * It gains a microsecond at each reading, 10 ms for each 10 million instructions, and whatever it
 * jumps by. The coarse step lets a program that waits for work to take time finish, while a small
 * change to the program seldom changes a reading. */
#ifndef CGPROF_DETERMINISM_TIME_CLOCKS_H
#define CGPROF_DETERMINISM_TIME_CLOCKS_H

#include "base/valgrind.h"

#define MICROSECOND 1000ULL
#define MILLISECOND 1000000ULL
#define SECOND 1000000000ULL
#define NEVER (~0ULL)

void clocks_init(void);
/* Makes a program that exec starts go on from here. */
void clocks_before_exec(void);

/* Neither counts as a reading. CPU time is the part of virtual time that was not jumped. */
ULong clocks_now(void);
ULong clocks_cpu_time(void);
/* What the running thread reads from a clock. */
ULong clocks_read(vki_clockid_t clock);
ULong clocks_reading_count(void);
/* The part of CPU time that this process has gained by work, and whether two readings differed in
 * it. */
ULong clocks_work_time(void);
Bool clocks_were_read_around_work(void);

Bool clocks_is_cpu_clock(vki_clockid_t clock);
/* What a clock shows at virtual time 0, or a CPU clock at CPU time 0. */
ULong clocks_origin(vki_clockid_t clock);
/* The virtual time, or CPU time, at which the clock shows this. */
ULong clocks_time_of(vki_clockid_t clock, ULong reading);
/* 0 if the time has come, and NEVER for NEVER. */
ULong clocks_until(ULong time);

void clocks_jump_to(ULong time);
/* Jumps by an amount that the real clock gave, so that later readings are unpinned. */
void clocks_follow_real_clock(ULong length);
/* Work that the count of instructions leaves out. It shows in the same coarse steps. */
void clocks_add_work(ULong length);
/* CPU time from now on is the thread's whose account this is. */
void clocks_charge_to(ULong *account);

ULong clocks_real(vki_clockid_t clock);

/* These saturate, and give 0 for a negative time. */
ULong nanoseconds_of(struct vki_timespec time);
ULong nanoseconds_of_timeval(struct vki_timeval time);
struct vki_timespec timespec_of(ULong nanoseconds);
struct vki_timeval timeval_of(ULong nanoseconds);
Bool timespec_is_valid(struct vki_timespec time);

#endif
