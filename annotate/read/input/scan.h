/* Takes fields from a NUL-terminated line. Inline, since this is where reading spends its time. */
#ifndef ANNOTATE_READ_INPUT_SCAN_H
#define ANNOTATE_READ_INPUT_SCAN_H

#include "base/error.h"
#include "model/cost.h"

#include <string.h>

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

static inline bool ends_field(char character)
{
    return is_blank(character) || character == '\0';
}

static inline const char *skip_blanks(const char *text)
{
    while (is_blank(*text))
        text++;
    return text;
}

/* Steps over the prefix, if the text starts with it. */
static inline bool scan_prefix(const char **text, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (strncmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

/* Steps over the word and the blanks after it, if it is the next field. */
static inline bool scan_word(const char **text, const char *word)
{
    const char *rest = *text;
    if (!scan_prefix(&rest, word) || !ends_field(*rest))
        return false;
    *text = skip_blanks(rest);
    return true;
}

static inline int hex_digit(char character)
{
    if (is_digit(character))
        return character - '0';
    const int letter = (character | ('a' - 'A')) - 'a';
    return letter >= 0 && letter < 6 ? 10 + letter : -1;
}

/* A decimal or 0x number. False, and no step, if there is none or it passes 64 bits. */
static inline bool scan_number(const char **text, uint64_t *number)
{
    const char *next = *text;
    uint64_t value = 0;
    if (!is_digit(*next))
        return false;
    if (next[0] == '0' && next[1] == 'x' && hex_digit(next[2]) >= 0) {
        for (next += 2; hex_digit(*next) >= 0; next++) {
            if (value >> 60 != 0)
                return false;
            value = value << 4 | (uint64_t)hex_digit(*next);
        }
    } else {
        for (; is_digit(*next); next++)
            if (__builtin_mul_overflow(value, 10, &value) ||
                __builtin_add_overflow(value, *next - '0', &value))
                return false;
    }
    *text = next;
    *number = value;
    return true;
}

/* A whole field. "." is 0, and a number from 2^63 up is a negative one printed as unsigned. */
static inline bool scan_cost(const char **text, Cost *cost)
{
    const bool negative = **text == '-';
    const char *next = *text + negative;
    uint64_t size = 0;
    if (**text == '.')
        next++;
    else if (!scan_number(&next, &size))
        return false;
    if (!ends_field(*next) || (negative && size > (uint64_t)INT64_MAX + 1))
        return false;
    *cost = (Cost)(negative ? 0 - size : size);
    *text = skip_blanks(next);
    return true;
}

/* Reports the field at `text` as not being what was `expected`. Always false. */
static inline bool scan_failed(const char *text, const char *expected, Error *error)
{
    enum {
        SHOWN = 40
    };
    const size_t length = strcspn(text, " \t");
    return FAIL(error, "expected %s, found '%.*s'", expected, length < SHOWN ? (int)length : SHOWN,
                text);
}

#endif
