/* The short name of a C++ or Rust function: what a person would call it. Call only
 * cgprof_short_name.
 *
 * The stable name is shortened in place, in one pass from left to right. Any text is safe, and no
 * result is longer than its input. */
#ifndef CGPROF_SHORT_NAME_H
#define CGPROF_SHORT_NAME_H

#include "cgprof_stable_name.h"

#define CGPROF_ANONYMOUS "(anonymous namespace)"

typedef struct {
    const char *next, *last_parenthesis;
    const char *after_return_type; /* in the input */
    char *start, *end;             /* of the current name's output; what comes before it stays */
    size_t depth;                  /* of the brackets that are kept */
    bool conversion; /* in the type of `operator T`, whose spaces are part of the name */
} CgprofShortener;

static inline bool cgprof_short_ends(const CgprofShortener *s, const char *suffix)
{
    const size_t length = cgprof_length(suffix);
    return (size_t)(s->end - s->start) >= length && cgprof_prefix(s->end - length, suffix);
}

static inline void cgprof_short_keep(CgprofShortener *s, size_t length)
{
    while (length-- > 0)
        *s->end++ = *s->next++;
}

/* Of "operator" and its symbol, or 0. */
static inline size_t cgprof_short_operator_length(const char *text)
{
    static const char *const symbols[] = {"<=>", "<<=", ">>=", "->*", "()", "[]",
                                          "<<",  ">>",  "->",  "<",   ">"};
    const size_t word = cgprof_length("operator");
    if (!cgprof_prefix(text, "operator") || cgprof_is_word(text[word]) || text[word] == ':')
        return 0;
    for (size_t i = 0; i < CGPROF_COUNT_OF(symbols); i++)
        if (cgprof_prefix(text + word, symbols[i]))
            return word + cgprof_length(symbols[i]);
    return word;
}

/* Angle brackets do not count within others, where they can be comparisons. */
static inline const char *cgprof_short_past_brackets(const char *text)
{
    size_t angles = 0, others = 0;
    do {
        if (cgprof_short_operator_length(text) > 0 && !cgprof_is_word(text[-1]) && others == 0) {
            text += cgprof_short_operator_length(text);
            continue;
        }
        if (cgprof_is_one_of(*text, "([{"))
            others++;
        else if (cgprof_is_one_of(*text, ")]}") && others > 0)
            others--;
        else if (*text == '<' && others == 0)
            angles++;
        else if (*text == '>' && others == 0 && text[-1] != '-')
            angles--;
        text++;
    } while (*text != '\0' && angles + others > 0);
    return text;
}

static inline void cgprof_short_drop_parameters(CgprofShortener *s)
{
    static const char *const qualifiers[] = {" const", " volatile", " &&", " &"};
    s->next = cgprof_short_past_brackets(s->next);
    for (size_t i = 0; i < CGPROF_COUNT_OF(qualifiers); i++)
        if (cgprof_prefix(s->next, qualifiers[i]) &&
            !cgprof_is_word(s->next[cgprof_length(qualifiers[i])]))
            s->next += cgprof_length(qualifiers[i]);
    s->conversion = false;
}

static inline void cgprof_short_take_parenthesis(CgprofShortener *s)
{
    const bool after_name = s->end > s->start && !cgprof_short_ends(s, ".") &&
                            (s->depth == 0 || cgprof_is_word(s->end[-1]));
    if (after_name && !cgprof_prefix(s->next, CGPROF_ANONYMOUS))
        cgprof_short_drop_parameters(s);
    else
        cgprof_short_keep(s, (size_t)(cgprof_short_past_brackets(s->next) - s->next));
}

/* Rust's <T as Trait> and <impl T> are part of a path. Other angle brackets hold arguments. */
static inline void cgprof_short_take_angle(CgprofShortener *s)
{
    const bool opens_path =
        s->end == s->start || (s->depth > 0 && cgprof_is_one_of(s->end[-1], "< &"));
    if (opens_path || cgprof_prefix(s->next, "<impl ") || cgprof_prefix(s->next, "<lambda(")) {
        s->depth++;
        cgprof_short_keep(s, 1);
        return;
    }
    if (cgprof_short_ends(s, "::"))
        s->end -= 2;
    s->next = cgprof_short_past_brackets(s->next);
}

/* Outside brackets, a space ends a return type. */
static inline void cgprof_short_take_space(CgprofShortener *s)
{
    if (s->depth > 0 || s->conversion || s->next > s->last_parenthesis) {
        cgprof_short_keep(s, 1);
    } else if (cgprof_short_ends(s, "decltype") && s->next[1] == '(') {
        s->next = cgprof_short_past_brackets(s->next + 1);
    } else if (cgprof_prefix(s->next, " (*")) { /* it returns a pointer to a function */
        s->next += cgprof_length(" (*");
        s->end = s->start;
    } else if (s->next[1] == '(' && !cgprof_prefix(s->next + 1, CGPROF_ANONYMOUS)) {
        cgprof_short_keep(s, cgprof_length(s->next));
    } else {
        s->after_return_type = ++s->next;
        s->end = s->start;
    }
}

static inline void cgprof_short_take_operator(CgprofShortener *s)
{
    cgprof_short_keep(s, cgprof_short_operator_length(s->next));
    if (cgprof_prefix(s->next, " <"))
        s->next++;
    s->conversion = true;
}

static inline void cgprof_short_take_character(CgprofShortener *s)
{
    const char c = *s->next;
    if (c == ')') {
        s->next++;
        return;
    }
    if (c == '{' || c == '[')
        s->depth++;
    else if (cgprof_is_one_of(c, "}]>") && s->depth > 0 && !cgprof_short_ends(s, "-"))
        s->depth--;
    cgprof_short_keep(s, 1);
    if (c == '\'' && s->depth == 0) /* callgrind appends callers so */
        s->start = s->end;
}

static inline void cgprof_short_take_next(CgprofShortener *s)
{
    if (cgprof_short_operator_length(s->next) > 0 &&
        (s->end == s->start || !cgprof_is_word(s->end[-1])))
        cgprof_short_take_operator(s);
    else if (cgprof_prefix(s->next, "[abi:"))
        s->next = cgprof_short_past_brackets(s->next);
    else if (*s->next == '(')
        cgprof_short_take_parenthesis(s);
    else if (*s->next == '<')
        cgprof_short_take_angle(s);
    else if (*s->next == ' ')
        cgprof_short_take_space(s);
    else
        cgprof_short_take_character(s);
}

/* Drops parameters, template arguments, return types, ABI tags and all that cgprof_stable_name
 * drops. `brief` needs the room of `name`. Gives the length of the return type with its space. */
static inline size_t cgprof_short_name(char *brief, const char *name)
{
    static const char *const phrases[] = {"non-virtual thunk to ", "virtual thunk to ",
                                          "covariant return thunk to ", "TLS init function for ",
                                          "TLS wrapper function for "};
    cgprof_stable_name(brief, name);
    CgprofShortener s = {
        .next = brief, .last_parenthesis = brief, .after_return_type = brief, .end = brief};
    for (const char *at = brief; *at != '\0'; at++)
        if (*at == '(')
            s.last_parenthesis = at;
    for (size_t i = 0; i < CGPROF_COUNT_OF(phrases); i++)
        cgprof_short_keep(&s, cgprof_prefix(s.next, phrases[i]));
    s.start = s.end;
    while (*s.next != '\0')
        cgprof_short_take_next(&s);
    *s.end = '\0';
    return s.start == brief ? (size_t)(s.after_return_type - brief) : 0;
}

#endif
