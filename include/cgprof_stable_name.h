/* The stable name of a function: its name without what a compiler or linker varies from build to
 * build. Call only cgprof_stable_name.
 *
 * Each *_length function measures one kind of decoration at the start of a text, and gives 0 if
 * there is none. */
#ifndef CGPROF_STABLE_NAME_H
#define CGPROF_STABLE_NAME_H

#include "cgprof_text.h"

enum {
    CGPROF_RUST_HASH_DIGITS = 16,
    CGPROF_FEWEST_CRATE_DIGITS = 8 /* a 64-bit number, printed without leading zeros */
};

/* Callgrind appends 'N for a level of recursion and 'caller for a context, and cgprof ~N. */
static inline bool cgprof_ends_symbol(char next)
{
    return next == '\0' || cgprof_is_one_of(next, ".@'~ ]");
}

static inline size_t cgprof_suffix_length(const char *text)
{
    static const char *const clone_kinds[] = {
        ".llvm", ".constprop",  ".isra",        ".part",   ".lto_priv",
        ".cold", ".localalias", ".specialized", ".__uniq",
    };
    for (size_t i = 0; *text == '.' && i < CGPROF_COUNT_OF(clone_kinds); i++) {
        size_t length = cgprof_prefix(text, clone_kinds[i]);
        if (length == 0)
            continue;
        while (text[length] == '.' && cgprof_is_one_of(text[length + 1], CGPROF_DIGITS))
            length += 1 + cgprof_span(text + length + 1, CGPROF_DIGITS);
        if (cgprof_ends_symbol(text[length]))
            return length;
    }
    return 0;
}

static inline size_t cgprof_clone_length(const char *text)
{
    const size_t start = cgprof_prefix(text, " [clone ");
    size_t length = start;
    for (size_t suffix; start > 0 && (suffix = cgprof_suffix_length(text + length)) > 0;)
        length += suffix;
    return length > start && text[length] == ']' ? length + 1 : 0;
}

static inline size_t cgprof_rust_hash_length(const char *text)
{
    const size_t start = cgprof_prefix(text, "::h"), length = start + CGPROF_RUST_HASH_DIGITS;
    const bool is_hash =
        start > 0 && cgprof_span(text + start, CGPROF_DIGITS "abcdef") == CGPROF_RUST_HASH_DIGITS;
    return is_hash && cgprof_ends_symbol(text[length]) ? length : 0;
}

/* The text starts with a bracket. */
static inline size_t cgprof_crate_length(const char *text)
{
    const size_t digits = cgprof_span(text + 1, CGPROF_DIGITS "abcdef");
    const bool is_hash = digits >= CGPROF_FEWEST_CRATE_DIGITS && digits <= CGPROF_RUST_HASH_DIGITS;
    return is_hash && cgprof_prefix(text + 1 + digits, "]::") > 0 ? digits + 2 : 0;
}

/* The text starts with @. Versions start with a capital, which leaves f@plt and
 * {closure@src/main.rs} alone. */
static inline size_t cgprof_version_length(const char *text)
{
    const size_t signs = text[1] == '@' ? 2 : 1;
    if (signs == 1 && !cgprof_is_one_of(text[1], CGPROF_CAPITALS))
        return 0;
    const size_t length =
        signs + cgprof_span(text + signs, CGPROF_CAPITALS CGPROF_DIGITS CGPROF_SMALL_LETTERS "_.-");
    return cgprof_ends_symbol(text[length]) ? length : 0;
}

static inline size_t cgprof_decoration_length(const char *text)
{
    switch (*text) {
    case '.':
        return cgprof_suffix_length(text);
    case ' ':
        return cgprof_clone_length(text);
    case ':':
        return cgprof_rust_hash_length(text);
    case '[':
        return cgprof_crate_length(text);
    case '@':
        return cgprof_version_length(text);
    default:
        return 0;
    }
}

/* Drops clone suffixes (.llvm.N, .constprop.N, .cold, " [clone .isra.0]" and the like), Rust's
 * hashes and crate disambiguators, and symbol versions. `stable` needs the room of `name`. */
static inline void cgprof_stable_name(char *stable, const char *name)
{
    char *next = stable;
    while (*name != '\0') {
        const size_t skipped = next > stable ? cgprof_decoration_length(name) : 0;
        if (skipped > 0)
            name += skipped;
        else
            *next++ = *name++;
    }
    *next = '\0';
}

#endif
