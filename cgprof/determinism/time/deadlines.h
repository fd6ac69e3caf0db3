/* The queue of all virtual deadlines: the ends of sleeps and time-outs, and timers. Equal ones
 * expire in the order in which they were set. */
#ifndef CGPROF_DETERMINISM_TIME_DEADLINES_H
#define CGPROF_DETERMINISM_TIME_DEADLINES_H

#include "determinism/time/clocks.h"

typedef struct Deadline Deadline;
struct Deadline {
    void (*expire)(Deadline *deadline); /* called once it has left the queue */
    Bool is_cpu_time;                   /* then time never jumps to it */
    ULong time;
    ULong real_time; /* when it would come on the real monotonic clock */
    ULong serial;    /* 0 while it is not in the queue */
};

void deadline_set(Deadline *deadline, ULong time);
void deadline_cancel(Deadline *deadline);
static inline Bool deadline_is_set(const Deadline *deadline)
{
    return deadline->serial != 0;
}
/* The virtual or CPU time, whichever the deadline is in. */
ULong deadline_now(const Deadline *deadline);
ULong deadline_left(const Deadline *deadline);
/* How much real time has yet to pass before virtual time may jump to it. */
ULong deadline_real_time_left(Deadline *deadline);

/* The next that time can jump to, or NULL. */
Deadline *deadlines_first(void);
void deadlines_expire(void);
/* Something took about this long, though few instructions. It counts only while there is a
 * deadline to bring nearer. */
void deadlines_approach(ULong length);

typedef enum {
    LIMIT_LENGTH,
    LIMIT_READING /* of a clock */
} LimitKind;

/* Reads a call's timespec as a virtual time, which is NEVER for NULL. False if the kernel would
 * refuse it. */
Bool deadline_read(Addr address, LimitKind kind, vki_clockid_t clock, ULong *time);

#endif
