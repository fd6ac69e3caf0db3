/* A tree without the start-up frames: the library code above the outermost own function of a path,
 * such as the loader's entry, __libc_start_main and start_thread. */
#ifndef ANNOTATE_ANALYSIS_TREES_START_UP_H
#define ANNOTATE_ANALYSIS_TREES_START_UP_H

#include "analysis/summary/summary.h"

typedef struct {
    /* Own code is outermost. A start-up frame keeps only what it does besides, so the total stays.
     */
    ContextTree tree;
    bool *starts_up; /* by FunctionId: it has lost callees in this way */
    bool any;
} WithoutStartUp;

/* False on overflow. Call without_start_up_free in either case. */
bool without_start_up_build(WithoutStartUp *without, const ContextTree *whole,
                            const Summary *summary);
void without_start_up_free(WithoutStartUp *without);

/* By FunctionId and from the calls alone: the library functions that lead to own code, and to which
 * no own code leads. The caller frees the flags. */
bool *start_up_functions(const Summary *summary);

#endif
