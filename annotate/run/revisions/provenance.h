/* Sees that a benchmark runs the checkout's code. Code from elsewhere is the same for every
 * revision, so a comparison would pass whatever had changed. */
#ifndef ANNOTATE_RUN_REVISIONS_PROVENANCE_H
#define ANNOTATE_RUN_REVISIONS_PROVENANCE_H

#include "analysis/gate/gate.h"
#include "run/revisions/relocate.h"

#include <time.h>

/* Without a build, each command has to name a file of the checkout. */
bool provenance_check_commands(const Relocation *relocation, Error *error);

/* After the runs, by the programs and libraries that ran. It breaks an outcome, or adds a warning
 * if a script could be the code. A build that installs elsewhere has done so since `start`. */
void provenance_check_runs(const Relocation *relocation, struct timespec start, Outcomes *outcomes);

#endif
