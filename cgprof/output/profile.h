/* Decides which files a part goes to, and writes them. */
#ifndef CGPROF_OUTPUT_PROFILE_H
#define CGPROF_OUTPUT_PROFILE_H

#include "runtime/state/parts.h"

/* Refuses a malformed file name before the program runs. */
void profile_init(void);
void profile_write(const Part *part);
/* Removes the files that were written for an exec which then failed. */
void profile_take_back_exec(void);

#endif
