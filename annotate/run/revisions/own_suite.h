/* A revision is measured with today's cgprof.ini. Its own one tells which benchmarks it has. */
#ifndef ANNOTATE_RUN_REVISIONS_OWN_SUITE_H
#define ANNOTATE_RUN_REVISIONS_OWN_SUITE_H

#include "model/suite.h"

/* The cgprof.ini now in the suite's folder, which has no benchmarks if it is missing. Call
 * suite_free. */
Suite own_suite_read(const Suite *suite);

/* Whether it has benchmarks, and none with this name or this command. */
bool own_suite_lacks(const Suite *own, const Benchmark *benchmark);

/* Whether a benchmark of `suite` failed because the revision is older than it. */
bool own_suite_excuses(const Suite *own, const Suite *suite, const Benchmark *benchmark);

#endif
