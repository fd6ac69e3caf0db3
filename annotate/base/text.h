/* Writes names and numbers for people. Needs a UTF-8 LC_CTYPE. */
#ifndef ANNOTATE_BASE_TEXT_H
#define ANNOTATE_BASE_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef enum {
    SYNTAX_PLAIN,
    SYNTAX_XML,  /* in text or a quoted attribute, of HTML too */
    SYNTAX_JSON, /* inside a string */
    SYNTAX_DOT   /* inside a quoted label */
} Syntax;

/* Writes any bytes as inert text. Invalid UTF-8 is spelled \xNN, and so are control characters
 * where the syntax has no escape for them. */
void text_write(FILE *out, const char *text, Syntax syntax);

/* What SYNTAX_PLAIN would write. The caller frees it. */
char *text_inert(const char *text) __attribute__((returns_nonnull));

/* Writes `before` as it is, the text as SYNTAX_PLAIN, and a line break. */
void text_write_line(FILE *out, const char *before, const char *text);

static inline bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* For qsort on an array of strings. */
int text_compare_indirect(const void *a, const void *b);

/* A path without its folders. */
const char *text_base_name(const char *path);

/* Whether the file is named *.so or *.so.N. */
bool text_names_library(const char *path);

typedef struct {
    char text[32];
} NumberText;

/* With thousands separators, whatever the locale. */
NumberText text_count(int64_t count);

/* Such as "12.3%"; empty if the whole is 0. */
NumberText text_percent(int64_t part, int64_t whole);

#endif
