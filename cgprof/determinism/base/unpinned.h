/* The reasons why another run of this process could give other counts. */
#ifndef CGPROF_DETERMINISM_BASE_UNPINNED_H
#define CGPROF_DETERMINISM_BASE_UNPINNED_H

#include "base/valgrind.h"

typedef enum {
    UNPINNED_THREADS,
    UNPINNED_PROCESS_ID,
    UNPINNED_INPUT,
    UNPINNED_CHILDREN,
    UNPINNED_SIGNALS,
    UNPINNED_REAL_CLOCK,
    UNPINNED_DATE,
    UNPINNED_SHARED_MEMORY,
    UNPINNED_ASYNCHRONOUS_IO,
    UNPINNED_SYSTEM_FILES,
    UNPINNED_FILE_TIMES,
    UNPINNED_TAKEN_NAME,
    UNPINNED_PORTS,
    UNPINNED_TCP,
    UNPINNED_COMMANDS,
    UNPINNED_COUNT
} Unpinned;

void unpinned_note(Unpinned cause);
/* For people; empty if there is none. */
const HChar *unpinned_list(void);

#endif
