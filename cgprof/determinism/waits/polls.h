/* poll, select and epoll_wait, each with its variants. A call is tried without a time-out, and the
 * thread waits in the scheduler between tries. */
#ifndef CGPROF_DETERMINISM_WAITS_POLLS_H
#define CGPROF_DETERMINISM_WAITS_POLLS_H

#include "determinism/base/call.h"

Word polls_answer(const Call *call);

#endif
