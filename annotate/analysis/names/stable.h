/* Function names without what a compiler or linker varies from build to build. */
#ifndef ANNOTATE_ANALYSIS_NAMES_STABLE_H
#define ANNOTATE_ANALYSIS_NAMES_STABLE_H

#include <stdbool.h>

/* Drops clone suffixes (.llvm.N, .constprop.N, .cold, " [clone .isra.0]" and the like), Rust's
 * hashes and crate disambiguators, and symbol versions. The caller frees the result. */
char *stable_function_name(const char *name);

/* Whether the compiler split it off a function: as its rarely run code, or as any piece of it. */
bool name_is_cold_part(const char *name);
bool name_is_fragment(const char *name);

#endif
