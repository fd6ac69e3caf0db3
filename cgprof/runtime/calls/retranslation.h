/* Translating a call again, once the lazy binder has said where it goes. The new translation skips
 * the PLT stub, which the first one had to run. */
#ifndef CGPROF_RUNTIME_CALLS_RETRANSLATION_H
#define CGPROF_RUNTIME_CALLS_RETRANSLATION_H

#include "model/counts/sites.h"

enum {
    RETRANSLATION_CALLS = 4096 /* cost about as much as a translation */
};

/* A site gets one at most. A request is lost if many are waiting, so repeat it. */
void retranslation_request(Site *site);
/* When translated code has stopped. */
void retranslation_discard_requested(void);

#endif
