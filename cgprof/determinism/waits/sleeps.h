/* Sleeping and yielding. */
#ifndef CGPROF_DETERMINISM_WAITS_SLEEPS_H
#define CGPROF_DETERMINISM_WAITS_SLEEPS_H

#include "determinism/base/call.h"

Word sleeps_answer(const Call *call);

#endif
