/* The requests of valgrind.h by which a program announces the blocks of an allocator of its own. */
#ifndef CGPROF_RUNTIME_HEAP_REQUESTS_H
#define CGPROF_RUNTIME_HEAP_REQUESTS_H

#include "model/counts/sites.h"

/* For a request that the running thread makes at this site. False for any other kind. */
Bool heap_requests_handle(Site *site, const UWord *arguments, UWord *result);

#endif
