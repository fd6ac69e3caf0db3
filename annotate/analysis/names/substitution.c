/* PCRE2 does the matching. The replacement is written here, since pcre2_substitute in 10.42 takes
 * neither \1 nor $&, and reads $10 as the tenth group. */
#include "analysis/names/substitution.h"

#include "base/memory.h"

#define PCRE2_CODE_UNIT_WIDTH 8

#include <ctype.h>
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

enum {
    DFA_WORKSPACE = 4096
};

struct Substitution {
    char *text, *replacement;
    bool global;
    pcre2_code *regex;
    pcre2_code *greedy; /* the same for the DFA matcher; NULL if a quantifier is lazy */
    pcre2_match_data *match;
    int failure; /* PCRE2's code for a match that it gave up on, or 0 */
};

static bool fail_with_code(Error *error, int code)
{
    pcre2_get_error_message(code, (PCRE2_UCHAR *)error->text, sizeof error->text);
    return false;
}

/* The length of a leading $1, ${1}, \1 or $&, or 0. */
static size_t reference_length(const char *text, size_t *group)
{
    const bool braced = text[0] == '$' && text[1] == '{';
    *group = 0;
    if (text[0] != '$' && text[0] != '\\')
        return 0;
    const char digit = text[braced ? 2 : 1];
    if (!isdigit((unsigned char)digit) || (braced && text[3] != '}'))
        return strncmp(text, "$&", 2) == 0 ? 2 : 0;
    *group = (size_t)(digit - '0');
    return braced ? 4 : 2;
}

static bool check_references(const Substitution *substitution, Error *error)
{
    uint32_t group_count = 0;
    pcre2_pattern_info(substitution->regex, PCRE2_INFO_CAPTURECOUNT, &group_count);
    for (const char *at = substitution->replacement; *at != '\0'; at += *at == '\\' ? 2 : 1) {
        size_t group = 0;
        if (reference_length(at, &group) > 0 && group > group_count)
            return FAIL(error, "the regex has no group %zu", group);
    }
    return true;
}

static bool has_lazy_quantifier(const char *pattern)
{
    for (const char *at = pattern; *at != '\0'; at += *at == '\\' ? 2 : 1)
        if (strchr("*+?}", *at) != NULL && at[1] == '?')
            return true;
    return false;
}

static void insert(char **text, size_t at, char character)
{
    char *longer = memory_printf("%.*s%c%s", (int)at, *text, character, *text + at);
    free(*text);
    *text = longer;
}

/* Edits the pattern where POSIX regexes take what PCRE2 does not: {,N}, and a lone ) as itself. */
static bool compile(Substitution *substitution, char **pattern, uint32_t options, Error *error)
{
    for (size_t at = 0; (*pattern)[at] != '\0'; at += (*pattern)[at] == '\\' ? 2 : 1) {
        const char *rest = *pattern + at;
        if (strncmp(rest, "{,", 2) == 0 && isdigit((unsigned char)rest[2]))
            insert(pattern, at + 1, '0');
    }
    int code = 0;
    PCRE2_SIZE offset = 0;
    options |= PCRE2_UTF | PCRE2_UCP;
    while ((substitution->regex =
                pcre2_compile((PCRE2_SPTR)*pattern, PCRE2_ZERO_TERMINATED,
                              options | PCRE2_MATCH_INVALID_UTF, &code, &offset, NULL)) == NULL) {
        if (code != PCRE2_ERROR_UNMATCHED_CLOSING_PARENTHESIS)
            return fail_with_code(error, code);
        /* The offset is that of the parenthesis, or just past it. */
        insert(pattern, offset - ((*pattern)[offset] != ')'), '\\');
    }
    if (!has_lazy_quantifier(*pattern))
        substitution->greedy = pcre2_compile((PCRE2_SPTR)*pattern, PCRE2_ZERO_TERMINATED, options,
                                             &code, &offset, NULL);
    substitution->match = pcre2_match_data_create_from_pattern(substitution->regex, NULL);
    if (substitution->match == NULL)
        memory_exhausted();
    return check_references(substitution, error);
}

/* Ends the field at its delimiter and returns what follows, or NULL. */
static char *cut_field(char *field, char delimiter)
{
    for (; field != NULL && *field != '\0'; field++) {
        if (*field == delimiter) {
            *field = '\0';
            return field + 1;
        }
        field += *field == '\\' && field[1] != '\0';
    }
    return NULL;
}

Substitution *substitution_parse(const char *text, Error *error)
{
    Substitution *substitution = memory_zeroed(1, sizeof *substitution);
    substitution->text = memory_printf("%s", text);
    char *copy = memory_printf("%s", text);
    char *replacement =
        text[0] == 's' && ispunct((unsigned char)text[1]) ? cut_field(copy + 2, text[1]) : NULL;
    const char *flags = replacement != NULL ? cut_field(replacement, text[1]) : NULL;
    bool ok = flags != NULL && flags[strspn(flags, "gi")] == '\0';
    if (ok) {
        substitution->replacement = memory_printf("%s", replacement);
        substitution->global = strchr(flags, 'g') != NULL;
        char *pattern = memory_printf("%s", copy + 2);
        ok =
            compile(substitution, &pattern, strchr(flags, 'i') != NULL ? PCRE2_CASELESS : 0, error);
        free(pattern);
    } else {
        error_set(error, "expected s/regex/replacement/, perhaps with the flags g and i");
    }
    free(copy);
    if (ok)
        return substitution;
    error_prefix(error, "'%s'", text);
    substitution_free(substitution);
    return NULL;
}

void substitution_free(Substitution *substitution)
{
    if (substitution == NULL)
        return;
    pcre2_match_data_free(substitution->match);
    pcre2_code_free(substitution->greedy);
    pcre2_code_free(substitution->regex);
    free(substitution->replacement);
    free(substitution->text);
    free(substitution);
}

/* Leaves the next match in `match`. As in sed, the longest at its place wins, so that s/v1|v10//
 * takes all of v10. The DFA matcher finds its end, and the usual one then fills in the groups. */
static bool find_next(Substitution *substitution, PCRE2_SPTR text, size_t length, size_t from)
{
    pcre2_match_data *match = substitution->match;
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(match);
    const int result = pcre2_match(substitution->regex, text, length, from, 0, match, NULL);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH)
        substitution->failure = result;
    if (result < 0 || substitution->greedy == NULL)
        return result >= 0;
    const size_t start = bounds[0], end = bounds[1];
    int workspace[DFA_WORKSPACE];
    if (pcre2_dfa_match(substitution->greedy, text, length, start, PCRE2_ANCHORED, match, NULL,
                        workspace, COUNT_OF(workspace)) >= 0 &&
        bounds[1] > end &&
        pcre2_match(substitution->regex, text, bounds[1], start,
                    PCRE2_ANCHORED | PCRE2_ENDANCHORED | (bounds[1] < length ? PCRE2_NOTEOL : 0),
                    match, NULL) >= 0)
        return true;
    return pcre2_match(substitution->regex, text, length, from, 0, match, NULL) >= 0;
}

static void write_replacement(FILE *out, const Substitution *substitution, const char *text)
{
    for (const char *at = substitution->replacement; *at != '\0';) {
        size_t group = 0;
        const size_t length = reference_length(at, &group);
        const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(substitution->match) + 2 * group;
        if (length == 0) {
            at += *at == '\\';
            fputc(*at++, out);
        } else if (bounds[0] != PCRE2_UNSET) {
            fwrite(text + bounds[0], 1, bounds[1] - bounds[0], out);
        }
        at += length;
    }
}

char *substitution_apply(Substitution *substitution, const char *text)
{
    if (substitution == NULL || substitution->failure != 0)
        return memory_printf("%s", text);
    MemoryStream result;
    FILE *out = memory_stream_open(&result);
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(substitution->match);
    const size_t length = strlen(text);
    size_t copied = 0;
    for (size_t from = 0;
         from <= length && find_next(substitution, (PCRE2_SPTR)text, length, from);) {
        fwrite(text + copied, 1, bounds[0] - copied, out);
        write_replacement(out, substitution, text);
        copied = bounds[1];
        if (!substitution->global)
            break;
        from = copied + (bounds[0] == copied);
        while (from < length && (text[from] & 0xc0) == 0x80) /* not within a character */
            from++;
    }
    fputs(text + copied, out);
    return memory_stream_close(&result);
}

bool substitution_check(const Substitution *substitution, Error *error)
{
    if (substitution == NULL || substitution->failure == 0)
        return true;
    fail_with_code(error, substitution->failure);
    error_prefix(error, "'%s' backtracks too much", substitution->text);
    return false;
}
