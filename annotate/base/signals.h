/* The signals by which a user, a shell or a resource limit ends a process. */
#ifndef ANNOTATE_BASE_SIGNALS_H
#define ANNOTATE_BASE_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

/* Without those that this process ignores, as under nohup. */
sigset_t signals_fatal(void);

/* Delays them until signals_release, which takes the result. Pairs can nest. */
sigset_t signals_hold(void);
void signals_release(const sigset_t *earlier);

/* Whether one is waiting for that. */
bool signals_pending(void);

#endif
