#include "determinism/time/steering.h"

#include "determinism/time/deadlines.h"
#include "options/options.h"
#include "runtime/state/collection.h"

static ULong awaited = NEVER; /* the earliest deadline, when a thread last started */
static ULong work_time_then;
static Bool work_has_approached_deadline, has_reached_deadline;

void steering_watch_deadlines(void)
{
    work_has_approached_deadline |= awaited != NEVER && clocks_work_time() != work_time_then;
    has_reached_deadline |= work_has_approached_deadline && clocks_until(awaited) == 0;
    const Deadline *first = deadlines_first();
    awaited = first != NULL ? first->time : NEVER;
    work_time_then = clocks_work_time();
}

Bool steering_is_possible(void)
{
    return has_reached_deadline || clocks_were_read_around_work();
}

Bool steering_probe_is_over(void)
{
    return options.clock_probe != 0 && collection_instructions() >= options.clock_probe;
}
