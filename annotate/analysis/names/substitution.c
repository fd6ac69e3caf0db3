/* Translates a Perl-style substitution for regcomp, and applies it. */
#include "analysis/names/substitution.h"

#include "base/memory.h"

#include <ctype.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_GROUPS = 32
};

struct Substitution {
    regex_t regex;
    char *replacement;
    bool global;
    size_t groups[MAX_GROUPS]; /* regcomp's number for each of the user's: it counts (?: too */
    size_t group_count;
};

static const char *class_members(char letter)
{
    switch (letter) {
    case 'd':
        return "0-9";
    case 'w':
        return "[:alnum:]_";
    case 's':
        return "[:space:]";
    default:
        return NULL;
    }
}

/* From the opening bracket. Leaves *cursor at the closing one. */
static bool translate_set(FILE *out, const char **cursor, Error *error)
{
    const char *at = *cursor;
    fputc(*at++, out);
    if (*at == '^')
        fputc(*at++, out);
    for (const char *first = at; *at != ']' || at == first; at++) {
        const char *class_end = strncmp(at, "[:", 2) == 0 ? strstr(at, ":]") : NULL;
        if (*at == '\0')
            return FAIL(error, "a [ is not closed");
        if (class_end != NULL) {
            fwrite(at, 1, (size_t)(class_end + 2 - at), out);
            at = class_end + 1;
        } else if (*at != '\\') {
            fputc(*at, out);
        } else if (class_members(*++at) != NULL) {
            fputs(class_members(*at), out);
        } else if (isalnum((unsigned char)*at)) {
            return FAIL(error, "\\%c is not supported inside [ ]", *at);
        } else {
            fprintf(out, strchr("[]^-", *at) != NULL ? "[.%c.]" : "%c", *at);
        }
    }
    fputc(']', out);
    *cursor = at;
    return true;
}

static bool translate_escape(FILE *out, char letter, Error *error)
{
    const char *members = class_members((char)tolower((unsigned char)letter));
    if (members != NULL)
        fprintf(out, "[%s%s]", isupper((unsigned char)letter) ? "^" : "", members);
    else if (strchr("<>`'", letter) != NULL) /* anchors to regcomp, if escaped */
        fputc(letter, out);
    else if (isalnum((unsigned char)letter) && letter != 'b' && letter != 'B')
        return FAIL(error, "\\%c is not supported", letter);
    else
        fprintf(out, "\\%c", letter);
    return true;
}

/* A backslash is never last in the pattern, since it would have escaped the delimiter. */
static bool translate(FILE *out, const char *pattern, Substitution *substitution, Error *error)
{
    size_t opened = 0;
    bool ok = true;
    for (const char *at = pattern; ok && *at != '\0'; at++) {
        if (*at == '\\') {
            ok = translate_escape(out, *++at, error);
        } else if (*at == '[') {
            ok = translate_set(out, &at, error);
        } else if (*at == '(' && ++opened == MAX_GROUPS) {
            ok = FAIL(error, "there are more than %d groups", MAX_GROUPS - 1);
        } else if (strncmp(at, "(?:", 3) == 0) {
            fputc('(', out);
            at += 2;
        } else if (at[1] == '?' && strchr("(*+?}", *at) != NULL) {
            ok = FAIL(error, "'%.2s' is not supported. A set such as [^/]* can often do instead.",
                      at);
        } else {
            if (*at == '(')
                substitution->groups[++substitution->group_count] = opened;
            fputc(*at, out);
        }
    }
    return ok;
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
    for (const char *at = substitution->replacement; *at != '\0'; at += *at == '\\' ? 2 : 1) {
        size_t group = 0;
        if (reference_length(at, &group) > 0 && group > substitution->group_count)
            return FAIL(error, "the regex has no group %zu", group);
    }
    return true;
}

static bool compile(Substitution *substitution, const char *pattern, int flags, Error *error)
{
    MemoryStream stream;
    FILE *out = memory_stream_open(&stream);
    const bool ok =
        translate(out, pattern, substitution, error) && check_references(substitution, error);
    char *translated = memory_stream_close(&stream);
    const int code = ok ? regcomp(&substitution->regex, translated, REG_EXTENDED | flags) : 0;
    if (code != 0)
        regerror(code, &substitution->regex, error->text, sizeof error->text);
    free(translated);
    return ok && code == 0;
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
    char *copy = memory_printf("%s", text);
    char *replacement =
        text[0] == 's' && ispunct((unsigned char)text[1]) ? cut_field(copy + 2, text[1]) : NULL;
    const char *flags = replacement != NULL ? cut_field(replacement, text[1]) : NULL;
    bool ok = flags != NULL && flags[strspn(flags, "gi")] == '\0';
    if (ok) {
        substitution->replacement = memory_printf("%s", replacement);
        substitution->global = strchr(flags, 'g') != NULL;
        ok = compile(substitution, copy + 2, strchr(flags, 'i') != NULL ? REG_ICASE : 0, error);
    } else {
        error_set(error, "expected s/regex/replacement/, perhaps with the flags g and i");
    }
    free(copy);
    if (ok)
        return substitution;
    error_prefix(error, "'%s'", text);
    free(substitution->replacement);
    free(substitution);
    return NULL;
}

void substitution_free(Substitution *substitution)
{
    if (substitution == NULL)
        return;
    regfree(&substitution->regex);
    free(substitution->replacement);
    free(substitution);
}

static void write_replacement(FILE *out, const Substitution *substitution, const char *text,
                              const regmatch_t *matches)
{
    for (const char *at = substitution->replacement; *at != '\0';) {
        size_t group = 0;
        const size_t length = reference_length(at, &group);
        const regmatch_t *match = &matches[substitution->groups[group]];
        if (length == 0) {
            at += *at == '\\';
            fputc(*at++, out);
        } else if (match->rm_so >= 0) {
            fwrite(text + match->rm_so, 1, (size_t)(match->rm_eo - match->rm_so), out);
        }
        at += length;
    }
}

char *substitution_apply(const Substitution *substitution, const char *text)
{
    if (substitution == NULL)
        return memory_printf("%s", text);
    MemoryStream result;
    FILE *out = memory_stream_open(&result);
    const regoff_t end = (regoff_t)strlen(text);
    regoff_t copied = 0;
    for (regoff_t from = 0; from <= end;) {
        regmatch_t matches[MAX_GROUPS] = {{from, end}};
        if (regexec(&substitution->regex, text, MAX_GROUPS, matches, REG_STARTEND) != 0)
            break;
        fwrite(text + copied, 1, (size_t)(matches->rm_so - copied), out);
        write_replacement(out, substitution, text, matches);
        copied = matches->rm_eo;
        from = substitution->global ? copied + (matches->rm_so == copied) : end + 1;
    }
    fputs(text + copied, out);
    return memory_stream_close(&result);
}
