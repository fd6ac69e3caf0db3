/* The few operations on strings that the shared headers need. The tool has no libc. */
#ifndef CGPROF_TEXT_H
#define CGPROF_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#define CGPROF_DIGITS "0123456789"
#define CGPROF_CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define CGPROF_SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"
#define CGPROF_COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

static inline size_t cgprof_length(const char *text)
{
    size_t length = 0;
    while (text[length] != '\0')
        length++;
    return length;
}

/* The length of the prefix if the text starts with it, and otherwise 0. */
static inline size_t cgprof_prefix(const char *text, const char *prefix)
{
    size_t length = 0;
    for (; prefix[length] != '\0'; length++)
        if (text[length] != prefix[length])
            return 0;
    return length;
}

/* False for NUL. */
static inline bool cgprof_is_one_of(char character, const char *members)
{
    while (*members != '\0' && *members != character)
        members++;
    return *members != '\0';
}

/* The length of the text's start that consists of members. */
static inline size_t cgprof_span(const char *text, const char *members)
{
    size_t length = 0;
    while (cgprof_is_one_of(text[length], members))
        length++;
    return length;
}

/* Whether it can be part of an ASCII identifier. */
static inline bool cgprof_is_word(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

#endif
