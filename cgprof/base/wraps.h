/* The linker's --wrap puts some of the tool's functions in front of the core's. It misses a call
 * that the compiler has already resolved, as link-time optimisation does. So each of them reports
 * here when it is reached. */
#ifndef CGPROF_BASE_WRAPS_H
#define CGPROF_BASE_WRAPS_H

#include "base/valgrind.h"

typedef enum {
    WRAP_TRANSLATE,
    WRAP_SIGNAL_ACTION,
    WRAP_IR_CHECK,
    WRAP_MAP_PAGES,
    WRAP_READ_LINES,
    WRAP_SYSCALL,
    WRAP_THREAD,
    WRAP_COUNT
} Wrap;

#define WRAPS_MISSED(name) "this build of Valgrind bypasses cgprof's wrapper of " name

void wraps_note_reached(Wrap wrap);
Bool wraps_is_reached(Wrap wrap);

/* Call while instrumenting. The first call comes before the program's first instruction, and after
 * the core has had reason to reach every one. Warns of each but the back end's and the
 * scheduler's own. */
void wraps_verify(void);

#endif
