/* Copies a name, leaving out each decoration. A *_length function gives 0 where there is none. */
#include "analysis/names/stable.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdef"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    RUST_HASH_DIGITS = 16,
    FEWEST_CRATE_DIGITS = 8 /* a 64-bit number, printed without leading zeros */
};

static const char *const clone_kinds[] = {
    ".llvm", ".constprop",  ".isra",        ".part",   ".lto_priv",
    ".cold", ".localalias", ".specialized", ".__uniq",
};

static size_t prefix_length(const char *text, const char *prefix)
{
    return text_starts_with(text, prefix) ? strlen(prefix) : 0;
}

/* Callgrind appends 'N for a level of recursion and 'caller for a context, and cgprof ~N. */
static bool ends_symbol(char next)
{
    return next == '\0' || strchr(".@'~ ]", next) != NULL;
}

static size_t suffix_length(const char *text)
{
    for (size_t i = 0; *text == '.' && i < COUNT_OF(clone_kinds); i++) {
        size_t length = prefix_length(text, clone_kinds[i]);
        if (length == 0)
            continue;
        while (text[length] == '.' && isdigit((unsigned char)text[length + 1]))
            length += 1 + strspn(text + length + 1, DIGITS);
        if (ends_symbol(text[length]))
            return length;
    }
    return 0;
}

static size_t clone_length(const char *text)
{
    const size_t start = prefix_length(text, " [clone ");
    size_t length = start;
    for (size_t suffix; start > 0 && (suffix = suffix_length(text + length)) > 0;)
        length += suffix;
    return length > start && text[length] == ']' ? length + 1 : 0;
}

static size_t rust_hash_length(const char *text)
{
    const size_t start = prefix_length(text, "::h"), length = start + RUST_HASH_DIGITS;
    return start > 0 && strspn(text + start, HEX_DIGITS) == RUST_HASH_DIGITS &&
                   ends_symbol(text[length])
               ? length
               : 0;
}

static size_t crate_length(const char *text)
{
    const size_t digits = *text == '[' ? strspn(text + 1, HEX_DIGITS) : 0;
    return digits >= FEWEST_CRATE_DIGITS && digits <= RUST_HASH_DIGITS &&
                   prefix_length(text + 1 + digits, "]::") > 0
               ? digits + 2
               : 0;
}

/* Versions start with a capital, which leaves f@plt and {closure@src/main.rs} alone. */
static size_t version_length(const char *text)
{
    if (*text != '@')
        return 0;
    const size_t signs = text[1] == '@' ? 2 : 1;
    if (signs == 1 && !isupper((unsigned char)text[1]))
        return 0;
    const size_t length =
        signs + strspn(text + signs, CAPITALS DIGITS "abcdefghijklmnopqrstuvwxyz_.-");
    return ends_symbol(text[length]) ? length : 0;
}

static size_t decoration_length(const char *text)
{
    switch (*text) {
    case '.':
        return suffix_length(text);
    case ' ':
        return clone_length(text);
    case ':':
        return rust_hash_length(text);
    case '[':
        return crate_length(text);
    default:
        return version_length(text);
    }
}

char *stable_function_name(const char *name)
{
    char *stable = memory_zeroed(strlen(name) + 1, 1);
    for (char *next = stable; *name != '\0';) {
        const size_t skipped = next > stable ? decoration_length(name) : 0;
        if (skipped > 0)
            name += skipped;
        else
            *next++ = *name++;
    }
    return stable;
}

bool name_is_cold_part(const char *name)
{
    return strstr(name, ".cold") != NULL;
}

bool name_is_fragment(const char *name)
{
    return name_is_cold_part(name) || strstr(name, ".part.") != NULL;
}
