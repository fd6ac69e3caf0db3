/* Stores each distinct string once, so that names compare and hash as 32-bit ids. */
#ifndef ANNOTATE_BASE_INTERNER_H
#define ANNOTATE_BASE_INTERNER_H

#include "base/hash_index.h"
#include "base/memory.h"

#include <stdbool.h>

typedef struct {
    uint32_t index;
} StringId;

/* A zeroed Interner is empty. Its strings stay where they are until interner_free. */
typedef struct {
    ARRAY(char *) strings;
    HashIndex index;
} Interner;

/* The text holds no NUL, and need not end in one. */
StringId interner_add(Interner *interner, const char *text, size_t length);
StringId interner_add_text(Interner *interner, const char *text);
/* Also frees the text. */
StringId interner_take(Interner *interner, char *text);
/* The interner's own copy of the text. */
const char *interner_keep(Interner *interner, const char *text);
bool interner_find(const Interner *interner, const char *text, StringId *id);
void interner_free(Interner *interner);

static inline const char *interner_text(const Interner *interner, StringId id)
{
    return interner->strings.items[id.index];
}

/* Starts to fetch what interner_text reads. */
static inline void interner_prefetch(const Interner *interner, StringId id)
{
    __builtin_prefetch(&interner->strings.items[id.index]);
}

static inline bool same_string(StringId a, StringId b)
{
    return a.index == b.index;
}

#endif
