/* The string interner. Adding takes time in proportion to the string's length. */
#include "base/interner.h"

#include <stdlib.h>
#include <string.h>

/* The slot that holds the text, or the free one where it belongs. */
static inline HashSlot *slot_for(const Interner *interner, const char *text, size_t length,
                                 uint32_t hash)
{
    HashSlot *slot = NULL;
    while ((slot = hash_index_probe(&interner->index, hash, slot))->row_after != 0) {
        const char *known = interner->strings.items[slot->row_after - 1];
        if (strncmp(known, text, length) == 0 && known[length] == '\0')
            break;
    }
    return slot;
}

bool interner_find(const Interner *interner, const char *text, StringId *id)
{
    if (interner->strings.count == 0)
        return false;
    const size_t length = strlen(text);
    const HashSlot *slot = slot_for(interner, text, length, hash_bytes(text, length));
    id->index = slot->row_after - 1;
    return slot->row_after != 0;
}

StringId interner_add(Interner *interner, const char *text, size_t length)
{
    hash_index_reserve(&interner->index, interner->strings.count);
    const uint32_t hash = hash_bytes(text, length);
    HashSlot *slot = slot_for(interner, text, length, hash);
    if (slot->row_after != 0)
        return (StringId){slot->row_after - 1};
    char *copy = memory_zeroed(length + 1, 1);
    memcpy(copy, text, length);
    ARRAY_PUSH(interner->strings, copy);
    *slot = (HashSlot){hash, (uint32_t)interner->strings.count};
    return (StringId){slot->row_after - 1};
}

StringId interner_add_text(Interner *interner, const char *text)
{
    return interner_add(interner, text, strlen(text));
}

StringId interner_take(Interner *interner, char *text)
{
    const StringId id = interner_add_text(interner, text);
    free(text);
    return id;
}

const char *interner_keep(Interner *interner, const char *text)
{
    return interner_text(interner, interner_add_text(interner, text));
}

void interner_free(Interner *interner)
{
    for (size_t i = 0; i < interner->strings.count; i++)
        free(interner->strings.items[i]);
    free(interner->strings.items);
    free(interner->index.slots);
}
