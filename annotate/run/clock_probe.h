/* Finds the programs whose work is steered by the clock.
 *
 * Virtual time follows the count of instructions. So a program that works until a deadline, or
 * picks its iterations from a timing, has much the same count however slow its code is. One that
 * has timed its work is run once more, with work that takes a tenth of the time. A slower clock
 * makes no time-out fire and no log longer, so only a steered program then counts much more. */
#ifndef ANNOTATE_RUN_CLOCK_PROBE_H
#define ANNOTATE_RUN_CLOCK_PROBE_H

#include "run/benchmarks.h"

/* Makes their outcomes broken. False if nothing could be run. */
bool clock_probe_run(Suite *suite, const RunPlan *plan, Outcomes *outcomes, Error *error);

#endif
