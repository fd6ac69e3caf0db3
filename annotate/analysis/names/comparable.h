/* One spelling for a function's name, whichever profiler wrote it. */
#ifndef ANNOTATE_ANALYSIS_NAMES_COMPARABLE_H
#define ANNOTATE_ANALYSIS_NAMES_COMPARABLE_H

/* The stable name, demangled if it is C++ or Rust, without callgrind's level of recursion (f'2) and
 * with no zeros before an address. The caller frees it. */
char *comparable_function_name(const char *name);

/* Cuts off the ~2 by which cgprof tells apart functions that have one name, file and object. */
void name_drop_ordinal(char *name);

#endif
