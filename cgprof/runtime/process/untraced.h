/* Without --trace-children=yes, a program that exec starts is not profiled. Under a wrapper such as
 * env or a shell script, that is the very program that the user meant. */
#ifndef CGPROF_RUNTIME_PROCESS_UNTRACED_H
#define CGPROF_RUNTIME_PROCESS_UNTRACED_H

#include "base/valgrind.h"

void untraced_before_fork(void);
/* `program` is its path. */
void untraced_before_exec(const HChar *program, Bool is_first_process);
void untraced_after_failed_exec(Bool is_first_process);

/* Calls back with the warning that this process's last part needs, if any. */
void untraced_warn(Bool is_first_process, void (*report)(const HChar *warning));

#endif
