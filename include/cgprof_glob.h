/* Globs, for the tool and the front end alike. Call only cgprof_glob_matches.
 *
 * A glob has to match a whole name, and * stands for any text. Names of functions are full of
 * brackets, so a glob is read in two ways, and matches if either reading does:
 * - as Valgrind reads it: ? is one byte, and all else is literal. So every name matches itself.
 * - as the shell does: ? is one UTF-8 character, [...] is a set, and \ escapes. But [abi:...] and
 *   [clone ...], which demanglers write, are never sets.
 *
 * It allocates nothing and does not recurse. Time is at most the product of the two lengths, times
 * the glob's length again if many of its brackets are not closed. */
#ifndef CGPROF_GLOB_H
#define CGPROF_GLOB_H

#include "cgprof_text.h"

/* Passes one UTF-8 character, or one byte that starts none. The results sort as code points do. */
static inline unsigned cgprof_glob_take(const char **text)
{
    unsigned bytes = (unsigned char)*(*text)++;
    const int length = bytes >= 0xf0 ? 4 : bytes >= 0xe0 ? 3 : bytes >= 0xc0 ? 2 : 1;
    for (int i = 1; i < length && (**text & 0xc0) == 0x80; i++)
        bytes = bytes << 8 | (unsigned char)*(*text)++;
    return bytes;
}

/* If the glob starts with a class such as [:digit:], passes it and notes whether it has the
 * character. Everything beyond ASCII counts as a letter. */
static inline bool cgprof_glob_take_class(const char **glob, unsigned character, bool *found)
{
    static const struct {
        const char *name, *ranges; /* pairs of a first and a last character */
    } classes[] = {
        {"[:alnum:]", "09AZaz\x80\x80"},
        {"[:alpha:]", "AZaz\x80\x80"},
        {"[:blank:]", "\t\t  "},
        {"[:cntrl:]", "\x01\x1f\x7f\x7f"},
        {"[:digit:]", "09"},
        {"[:graph:]", "!~\x80\x80"},
        {"[:lower:]", "az\x80\x80"},
        {"[:print:]", " ~\x80\x80"},
        {"[:punct:]", "!/:@[`{~"},
        {"[:space:]", "\t\r  "},
        {"[:upper:]", "AZ\x80\x80"},
        {"[:xdigit:]", "09AFaf"},
    };
    const unsigned byte = character < 0x80 ? character : 0x80;
    for (size_t i = 0; **glob == '[' && i < CGPROF_COUNT_OF(classes); i++) {
        const size_t length = cgprof_prefix(*glob, classes[i].name);
        if (length == 0)
            continue;
        for (const char *range = classes[i].ranges; *range != '\0'; range += 2)
            *found |= byte >= (unsigned char)range[0] && byte <= (unsigned char)range[1];
        *glob += length;
        return true;
    }
    return false;
}

/* Passes one member of a set: c, \c, [.c.] or [=c=]. */
static inline unsigned cgprof_glob_take_member(const char **glob)
{
    const char *at = *glob;
    if (at[0] == '[' && cgprof_is_one_of(at[1], ".=") && at[2] != '\0' && at[3] == at[1] &&
        at[4] == ']') {
        *glob += sizeof "[.c.]" - 1;
        return (unsigned char)at[2];
    }
    *glob += at[0] == '\\' && at[1] != '\0';
    return cgprof_glob_take(glob);
}

/* If the glob starts with a set, passes it and says whether it has the character. */
static inline bool cgprof_glob_take_set(const char **glob, unsigned character, bool *matches)
{
    if (**glob != '[' || cgprof_prefix(*glob, "[abi:") > 0 || cgprof_prefix(*glob, "[clone ") > 0)
        return false;
    const bool negated = cgprof_is_one_of((*glob)[1], "!^");
    const char *const first = *glob + 1 + negated, *at = first;
    bool found = false;
    while (*at != ']' || at == first) {
        if (*at == '\0')
            return false;
        if (cgprof_glob_take_class(&at, character, &found))
            continue;
        const unsigned low = cgprof_glob_take_member(&at);
        unsigned high = low;
        if (at[0] == '-' && at[1] != ']' && at[1] != '\0') {
            at++;
            high = cgprof_glob_take_member(&at);
        }
        found |= character >= low && character <= high;
    }
    *glob = at + 1;
    *matches = found != negated;
    return true;
}

/* Passes one item of the glob, which is not *, and one character of the name. Neither is empty. */
static inline bool cgprof_glob_step(const char **glob, const char **name, bool as_shell)
{
    if (!as_shell) {
        const char wanted = *(*glob)++;
        return *(*name)++ == wanted || wanted == '?';
    }
    const unsigned character = cgprof_glob_take(name);
    bool matches = false;
    if (cgprof_glob_take_set(glob, character, &matches))
        return matches;
    const bool is_any = **glob == '?';
    *glob += **glob == '\\' && (*glob)[1] != '\0';
    return cgprof_glob_take(glob) == character || is_any;
}

/* After a mismatch only the latest * needs to take more: it can take whatever an earlier one could.
 */
static inline bool cgprof_glob_read_as(const char *glob, const char *name, bool as_shell)
{
    const char *after_star = NULL, *star_end = NULL;
    while (*name != '\0') {
        if (*glob == '*') {
            after_star = ++glob;
            star_end = name;
        } else if (*glob == '\0' || !cgprof_glob_step(&glob, &name, as_shell)) {
            if (after_star == NULL)
                return false;
            if (as_shell)
                cgprof_glob_take(&star_end);
            else
                star_end++;
            glob = after_star;
            name = star_end;
        }
    }
    return glob[cgprof_span(glob, "*")] == '\0';
}

static inline bool cgprof_glob_matches(const char *glob, const char *name)
{
    if (cgprof_glob_read_as(glob, name, false))
        return true;
    while (*glob != '\0' && !cgprof_is_one_of(*glob, "*?[\\")) /* both readings agree on these */
        if (*glob++ != *name++)
            return false;
    return cgprof_glob_read_as(glob, name, true);
}

#endif
