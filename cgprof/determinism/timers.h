/* The program's timers. Once one has fired in real time, virtual time is at least its deadline. */
#ifndef CGPROF_DETERMINISM_TIMERS_H
#define CGPROF_DETERMINISM_TIMERS_H

#include "arch/syscalls.h"
#include "base/valgrind.h"

ULong timers_real_time(vki_clockid_t clock);
/* A timer is known by the call that sets it and its first argument. Length 0 turns it off. */
void timers_set(Syscall syscall, UWord id, ULong length, ULong interval);
/* Notes a successful call that sets a timer by a length of time. */
void timers_after_syscall(Syscall syscall, const UWord *arguments);
void timers_catch_up(void);

#endif
