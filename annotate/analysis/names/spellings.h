/* The spellings of a function's name, in memory of their own. The rules are in include/, since the
 * tool shares them. */
#ifndef ANNOTATE_ANALYSIS_NAMES_SPELLINGS_H
#define ANNOTATE_ANALYSIS_NAMES_SPELLINGS_H

#include "cgprof_match.h"

/* As cgprof_stable_name and cgprof_short_name. The caller frees the result. */
char *stable_function_name(const char *name);
char *short_function_name(const char *name);

/* What cgprof_function_matches takes. `full` must outlive it. */
CgprofName spellings_make(const char *full);
void spellings_free(CgprofName name);
/* For a single pattern. */
CgprofMatch name_match(const char *pattern, const char *full);

/* Whether it is in a namespace, class or module. Its parameters and result do not count. */
bool name_is_scoped(const char *name);

/* Whether the compiler split it off a function: as its rarely run code, or as any piece of it. */
bool name_is_cold_part(const char *name);
bool name_is_fragment(const char *name);

#endif
