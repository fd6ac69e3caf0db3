/* A helper program that the tool talks to in lines of text. The profiled program must never see it:
 * it is nobody's child, so there is no SIGCHLD and nothing for wait, and its socket is among the
 * core's own descriptors. It ends when that is closed, at exit or exec. */
#ifndef CGPROF_BASE_HELPER_H
#define CGPROF_BASE_HELPER_H

#include "base/valgrind.h"

typedef struct {
    Int socket;
    HChar *buffer;
    SizeT capacity, start, end; /* what lies between the last two has yet to be read */
} Helper;

Bool helper_exists(const HChar *name);
/* Starts a program of the tool's folder, with an empty environment. NULL if that is not there. */
Helper *helper_start(const HChar *name);
void helper_close(Helper *helper);

void helper_send(const Helper *helper, const HChar *text);
/* Without its line break, and valid until the next call. NULL if the helper has ended. */
HChar *helper_read_line(Helper *helper);

#endif
