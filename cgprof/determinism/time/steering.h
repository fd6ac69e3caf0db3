/* Whether time could steer how much work the program does, and the second run that finds out.
 *
 * A program *times its work* if virtual time has gained by work between two of its readings, or on
 * the way to a deadline that was then reached. Most such programs only print the result. Under
 * --clock-probe work takes a tenth of the time, so one that is steered does more of it. */
#ifndef CGPROF_DETERMINISM_TIME_STEERING_H
#define CGPROF_DETERMINISM_TIME_STEERING_H

#include "base/valgrind.h"

/* Call whenever a thread starts to run. */
void steering_watch_deadlines(void);
Bool steering_is_possible(void);
/* Whether --clock-probe's number of instructions has been counted. */
Bool steering_probe_is_over(void);

#endif
