/* Runs the build command of a suite. */
#ifndef ANNOTATE_RUN_BUILD_H
#define ANNOTATE_RUN_BUILD_H

#include "base/error.h"

/* Runs the command with sh. If it fails, *log is the end of its output or NULL, and the caller
 * frees that. A fatal signal kills the build and is raised again. */
bool build_run(const char *command, const char *folder, char **log, Error *error);

#endif
