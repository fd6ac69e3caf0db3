/* Whether a pattern names a function: the one rule for every option of the tool and of the front
 * end that takes a function. It needs no libc and allocates nothing.
 *
 *     char *room = allocate(strlen(full) + 1);
 *     const CgprofName name = cgprof_name(full, room);
 *     if (cgprof_function_matches(pattern, name)) ...
 *
 * For `long ns::work<long>(long)`, these patterns match:
 * - a glob for the full name, such as `*work<long>(*`
 * - a glob for the short name, such as `ns::work` or `ns::*`
 * - the name as it is, less its return type, its parameters or both, such as `ns::work<long>`
 *
 * Names that are not those of functions (regions, threads, files) take cgprof_glob_matches. */
#ifndef CGPROF_MATCH_H
#define CGPROF_MATCH_H

#include "cgprof_glob.h"
#include "cgprof_short_name.h"

typedef struct {
    const char *full, *without_return_type, *brief;
} CgprofName;

/* From the loosest to the closest. Where a pattern must mean one function, the closest wins. */
typedef enum {
    CGPROF_MATCH_NONE,
    CGPROF_MATCH_ENCLOSING, /* it names the function around this lambda or local class */
    CGPROF_MATCH_PATTERN,
    CGPROF_MATCH_WITHOUT_PARAMETERS,
    CGPROF_MATCH_EXACT
} CgprofMatch;

/* `room` has as many bytes as `full` with its NUL. Both must outlive the result. */
static inline CgprofName cgprof_name(const char *full, char *room)
{
    return (CgprofName){full, full + cgprof_short_name(room, full), room};
}

/* Compares without wildcards. */
static inline CgprofMatch cgprof_match_literally(const char *pattern, const char *name)
{
    for (; *pattern != '\0'; pattern++, name++)
        if (*pattern != *name)
            return CGPROF_MATCH_NONE;
    if (*name != '(')
        return *name == '\0' ? CGPROF_MATCH_EXACT : CGPROF_MATCH_NONE;
    for (size_t depth = 0; *name != '\0'; name++) {
        if (*name == ':' && depth == 0) /* as in f(int)::{lambda()#1} */
            return CGPROF_MATCH_ENCLOSING;
        depth += *name == '(';
        depth -= *name == ')' && depth > 0;
    }
    return CGPROF_MATCH_WITHOUT_PARAMETERS;
}

static inline CgprofMatch cgprof_function_match(const char *pattern, CgprofName name)
{
    const CgprofMatch literal = cgprof_match_literally(pattern, name.full);
    if (literal > CGPROF_MATCH_PATTERN)
        return literal;
    if (cgprof_glob_matches(pattern, name.full) || cgprof_glob_matches(pattern, name.brief) ||
        cgprof_match_literally(pattern, name.without_return_type) > CGPROF_MATCH_PATTERN)
        return CGPROF_MATCH_PATTERN;
    return literal;
}

static inline bool cgprof_function_matches(const char *pattern, CgprofName name)
{
    return cgprof_function_match(pattern, name) >= CGPROF_MATCH_PATTERN;
}

#endif
