/* The words in the tool's answers to monitor commands that `cgprof ctl` goes by. Each starts a
 * line. */
#ifndef CGPROF_MONITOR_H
#define CGPROF_MONITOR_H

#define CGPROF_ANSWER_ERROR "error: "
#define CGPROF_ANSWER_WROTE "wrote "

/* Of `status`. A colon, blanks and the value follow. */
#define CGPROF_STATUS_INSTRUMENTATION "Instrumentation"
#define CGPROF_STATUS_RESETS "Dumps and zeros"

#endif
