/* Stops the running thread after a set amount of its own progress.
 *
 * The core's time slices count jumps that have not been chained, so they depend on the state of its
 * translations and on the back end. Instead, each superblock starts with a *checkpoint*: if the
 * budget is below 0 it leaves for the scheduler, and otherwise it takes its number of instructions
 * from the budget (instrument/checkpoint.h). Code has no checkpoints until there is a second thread
 * or a timer. */
#ifndef CGPROF_DETERMINISM_SCHEDULER_CHECKPOINTS_H
#define CGPROF_DETERMINISM_SCHEDULER_CHECKPOINTS_H

#include "base/valgrind.h"

/* While no translated code runs. */
void checkpoints_start(void);
Bool checkpoints_are_on(void);
/* A checkpoint leaves as a system call does, which is the one way into the tool that every port of
 * VEX has. This tells the two apart, once. */
Bool checkpoints_have_stopped(ThreadId tid);

/* What all threads have taken from the budget. */
ULong checkpoints_progress(void);
/* With 0, exactly one more superblock runs. */
void checkpoints_allow(Long instructions);
/* No further superblock starts. */
void checkpoints_stop_at_next(void);

#endif
