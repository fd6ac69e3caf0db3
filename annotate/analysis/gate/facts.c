/* Walks two sorted lists of facts side by side. */
#include "analysis/gate/facts.h"

#include "analysis/gate/measure.h"
#include "base/text.h"
#include "cgprof_format.h"
#include "model/architecture.h"

#include <stdlib.h>

static size_t key_length(const char *text)
{
    return strcspn(text, ":");
}

/* The fact that has the same key and another value, or NULL. */
static const Fact *find_rival(const Measurement *in, const Measurement *owner, const Fact *fact)
{
    for (size_t i = 0; i < in->facts.count; i++) {
        const Fact *other = &in->facts.items[i];
        if (other->kind == fact->kind &&
            strncmp(other->text, fact->text, key_length(fact->text) + 1) == 0 &&
            !measurement_has_fact(owner, other))
            return other;
    }
    return NULL;
}

static bool has_word(const char *text, const char *word, size_t length)
{
    for (const char *blank = text; (blank = strchr(blank, ' ')) != NULL; blank++)
        if (strcspn(blank + 1, " ") == length && strncmp(blank + 1, word, length) == 0)
            return true;
    return false;
}

/* Writes the words of `text` that `other` lacks, if `out` is given. False if there are none. */
static bool write_own_words(FILE *out, const char *text, const char *other)
{
    bool any = false;
    for (const char *word = text + key_length(text); (word = strchr(word, ' ')) != NULL;) {
        const size_t length = strcspn(++word, " ");
        if (has_word(other, word, length))
            continue;
        any = true;
        if (out != NULL)
            fprintf(out, " %.*s", (int)length, word);
    }
    return any;
}

static char *describe(const char *label, const Fact *fact, const Fact *rival)
{
    const char *text = fact->text;
    const bool is_list =
        text_starts_with(text, CGPROF_DESC_OPTIONS ":") || text_starts_with(text, FLAGS_KEY);
    if (rival == NULL || !is_list ||
        !(write_own_words(NULL, text, rival->text) || write_own_words(NULL, rival->text, text)))
        return memory_printf("%s %s", label, text);
    MemoryStream note;
    FILE *out = memory_stream_open(&note);
    fprintf(out, "%s %.*s:", label, (int)key_length(text), text);
    if (!write_own_words(out, text, rival->text)) {
        fputs(" without", out);
        write_own_words(out, rival->text, text);
    }
    return memory_stream_close(&note);
}

/* Version 1 of the baseline names no compiler. */
static bool names_compiler(const Measurement *measurement)
{
    bool any = false;
    for (size_t i = 0; i < measurement->facts.count; i++)
        any |= text_starts_with(measurement->facts.items[i].text, COMPILER_KEY);
    return any;
}

/* Version 1 also has the build ids of the user's own libraries. */
static bool is_own_library(const Fact *fact)
{
    return text_starts_with(fact->text, "Library ") &&
           strcmp(fact->text + key_length(fact->text), ": " OWN_LIBRARY) == 0;
}

bool facts_compare(const Measurement *old, const Measurement *new, const char *const labels[2],
                   Notes *notes)
{
    const Measurement *const sides[] = {old, new};
    const bool has_compilers = names_compiler(old) && names_compiler(new);
    bool setting = false;
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        const Measurement *one = sides[side], *other = sides[!side];
        for (size_t i = 0; i < one->facts.count; i++) {
            const Fact *fact = &one->facts.items[i];
            if (fact->kind == FACT_REMARK || measurement_has_fact(other, fact) ||
                architecture_in_description(fact->text) != NULL || /* it can be implied */
                (!has_compilers && text_starts_with(fact->text, COMPILER_KEY)))
                continue;
            setting |= fact->kind == FACT_SETTING;
            const Fact *rival = find_rival(other, one, fact);
            const bool is_paired = rival != NULL && find_rival(one, other, rival) == fact;
            if (is_paired && (one == new || is_own_library(rival)))
                continue;
            ARRAY_PUSH(*notes, describe(labels[side], fact, is_paired ? rival : NULL));
            if (is_paired)
                ARRAY_PUSH(*notes, describe(labels[1], rival, fact));
        }
    }
    return setting;
}
