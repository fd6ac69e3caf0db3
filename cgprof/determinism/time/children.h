/* Brings a child's virtual time to the parent that reaps it.
 *
 * A process that forks keeps a mailbox: a file in memory, among the core's descriptors. A child
 * opens it by way of /proc when it ends, so that it inherits no descriptor, and appends its times.
 */
#ifndef CGPROF_DETERMINISM_TIME_CHILDREN_H
#define CGPROF_DETERMINISM_TIME_CHILDREN_H

#include "base/valgrind.h"

void children_before_fork(void);
void children_on_fork_in_parent(void);
void children_on_fork_in_child(void);
void children_report_to_parent(void);

/* Moves virtual time to the child's end. False if the child left no report, as when it went on as
 * a program that is not traced. */
Bool children_reap(Int pid);
UInt children_unreaped_count(void);
/* Of those that were reaped. */
ULong children_cpu_time(void);

#endif
