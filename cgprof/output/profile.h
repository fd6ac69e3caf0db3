/* Decides which files a part goes to, and writes them. */
#ifndef CGPROF_OUTPUT_PROFILE_H
#define CGPROF_OUTPUT_PROFILE_H

#include "runtime/state/parts.h"

/* Refuses a malformed file name before the program runs. */
void profile_init(void);
void profile_write(const Part *part);
/* Calls back with each file of the latest part. False if any could not be written. */
Bool profile_each_latest_path(void (*report)(const HChar *path));
/* Of the last part, without a thread's suffix. The caller frees it. */
HChar *profile_final_path(void);
/* For parts_inspect: answers a monitor command with a whole profile, in callgrind's format. */
void profile_send_snapshot(const Part *part);
/* Removes the files that were written for an exec which then failed. */
void profile_take_back_exec(void);

#endif
