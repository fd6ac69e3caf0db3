/* How waiting for another process moves virtual time.
 *
 * Only the real clock knows how long such a wait took, and using it makes readings differ between
 * runs. So the real time is kept as a *lag*, which virtual time takes on when it has to:
 * - after a wait for a stranger, as soon as the lag is 50 ms;
 * - after a wait for a relative, whose own virtual time comes when it is reaped (children.h), only
 * if the program seems to be waiting for a deadline: it keeps reading the clock between such waits.
 */
#ifndef CGPROF_DETERMINISM_TIME_OUTSIDE_H
#define CGPROF_DETERMINISM_TIME_OUTSIDE_H

#include "determinism/time/clocks.h"

typedef struct {
    ULong time, real_time;
} Moment;

void outside_init(void);
Moment outside_moment(void);
/* Whether this process has a parent or a child that the tool has run too. */
Bool outside_has_relatives(void);
void outside_on_fork(void);

/* The outside has ended a wait before its deadline, which can be NEVER. */
void outside_ended_wait(Moment start, ULong deadline, Bool is_for_relative);
/* A wait has ended, and virtual time has been moved for it in some repeatable way. */
void outside_time_has_passed(Moment start);

#endif
