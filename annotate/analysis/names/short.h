/* C++ and Rust function names as a person would say them. */
#ifndef ANNOTATE_ANALYSIS_NAMES_SHORT_H
#define ANNOTATE_ANALYSIS_NAMES_SHORT_H

/* Drops parameters, template arguments, return types, ABI tags and all that stable_function_name
 * drops. The caller frees the result. */
char *short_function_name(const char *name);

#endif
