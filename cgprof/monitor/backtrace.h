/* The answer to the monitor command `backtrace`. It unwinds the program's own stacks, so it needs
 * no instrumentation. */
#ifndef CGPROF_MONITOR_BACKTRACE_H
#define CGPROF_MONITOR_BACKTRACE_H

void backtrace_print(void);

#endif
