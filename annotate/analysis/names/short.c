/* Shortens a demangled name in place, in one pass. */
#include "analysis/names/short.h"

#include "analysis/names/stable.h"
#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#define ANONYMOUS "(anonymous namespace)"

typedef struct {
    const char *next, *last_parenthesis;
    char *start, *end; /* of the current name's output; what comes before it stays */
    size_t depth;      /* of the brackets that are kept */
    bool conversion;   /* in the type of `operator T`, whose spaces are part of the name */
} Shortener;

static bool is_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static bool ends(const Shortener *s, const char *suffix)
{
    const size_t length = strlen(suffix);
    return (size_t)(s->end - s->start) >= length && memcmp(s->end - length, suffix, length) == 0;
}

static void keep(Shortener *s, size_t length)
{
    memmove(s->end, s->next, length);
    s->end += length;
    s->next += length;
}

/* Of "operator" and its symbol, or 0. */
static size_t operator_length(const char *text)
{
    static const char *const symbols[] = {"<=>", "<<=", ">>=", "->*", "()", "[]",
                                          "<<",  ">>",  "->",  "<",   ">"};
    const size_t word = strlen("operator");
    if (!text_starts_with(text, "operator") || is_word(text[word]) || text[word] == ':')
        return 0;
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (text_starts_with(text + word, symbols[i]))
            return word + strlen(symbols[i]);
    return word;
}

/* Angle brackets do not count within others, where they can be comparisons. */
static const char *past_brackets(const char *text)
{
    size_t angles = 0, others = 0;
    do {
        if (operator_length(text) > 0 && !is_word(text[-1]) && others == 0) {
            text += operator_length(text);
            continue;
        }
        if (strchr("([{", *text) != NULL)
            others++;
        else if (strchr(")]}", *text) != NULL && others > 0)
            others--;
        else if (*text == '<' && others == 0)
            angles++;
        else if (*text == '>' && others == 0 && text[-1] != '-')
            angles--;
        text++;
    } while (*text != '\0' && angles + others > 0);
    return text;
}

static void drop_parameters(Shortener *s)
{
    static const char *const qualifiers[] = {" const", " volatile", " &&", " &"};
    s->next = past_brackets(s->next);
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
        if (text_starts_with(s->next, qualifiers[i]) && !is_word(s->next[strlen(qualifiers[i])]))
            s->next += strlen(qualifiers[i]);
    s->conversion = false;
}

static void take_parenthesis(Shortener *s)
{
    const bool after_name =
        s->end > s->start && !ends(s, ".") && (s->depth == 0 || is_word(s->end[-1]));
    if (after_name && !text_starts_with(s->next, ANONYMOUS))
        drop_parameters(s);
    else
        keep(s, (size_t)(past_brackets(s->next) - s->next));
}

/* Rust's <T as Trait> and <impl T> are part of a path. Other angle brackets hold arguments. */
static void take_angle(Shortener *s)
{
    const bool opens_path = s->end == s->start || (s->depth > 0 && strchr("< &", s->end[-1]));
    if (opens_path || text_starts_with(s->next, "<impl ") ||
        text_starts_with(s->next, "<lambda(")) {
        s->depth++;
        keep(s, 1);
        return;
    }
    if (ends(s, "::"))
        s->end -= 2;
    s->next = past_brackets(s->next);
}

/* Outside brackets, a space ends a return type. */
static void take_space(Shortener *s)
{
    if (s->depth > 0 || s->conversion || s->next > s->last_parenthesis) {
        keep(s, 1);
    } else if (ends(s, "decltype") && s->next[1] == '(') {
        s->next = past_brackets(s->next + 1);
    } else if (text_starts_with(s->next, " (*")) { /* it returns a pointer to a function */
        s->next += strlen(" (*");
        s->end = s->start;
    } else if (s->next[1] == '(' && !text_starts_with(s->next + 1, ANONYMOUS)) {
        keep(s, strlen(s->next));
    } else {
        s->next++;
        s->end = s->start;
    }
}

static void take_operator(Shortener *s)
{
    keep(s, operator_length(s->next));
    if (text_starts_with(s->next, " <"))
        s->next++;
    s->conversion = true;
}

static void take_character(Shortener *s)
{
    const char c = *s->next;
    if (c == ')') {
        s->next++;
        return;
    }
    if (c == '{' || c == '[')
        s->depth++;
    else if (strchr("}]>", c) != NULL && s->depth > 0 && !ends(s, "-"))
        s->depth--;
    keep(s, 1);
    if (c == '\'' && s->depth == 0) /* callgrind appends callers so */
        s->start = s->end;
}

static void take_next(Shortener *s)
{
    if (operator_length(s->next) > 0 && (s->end == s->start || !is_word(s->end[-1])))
        take_operator(s);
    else if (text_starts_with(s->next, "[abi:"))
        s->next = past_brackets(s->next);
    else if (*s->next == '(')
        take_parenthesis(s);
    else if (*s->next == '<')
        take_angle(s);
    else if (*s->next == ' ')
        take_space(s);
    else
        take_character(s);
}

char *short_function_name(const char *name)
{
    static const char *const phrases[] = {"non-virtual thunk to ", "virtual thunk to ",
                                          "covariant return thunk to ", "TLS init function for ",
                                          "TLS wrapper function for "};
    char *text = stable_function_name(name);
    const char *last = strrchr(text, '(');
    Shortener s = {.next = text, .last_parenthesis = last != NULL ? last : text, .end = text};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (text_starts_with(s.next, phrases[i]))
            keep(&s, strlen(phrases[i]));
    s.start = s.end;
    while (*s.next != '\0')
        take_next(&s);
    *s.end = '\0';
    return text;
}
