/* The string interner. Adding takes time in proportion to the string's length. */
#include "base/interner.h"

#include <stdlib.h>
#include <string.h>

StringId interner_add(Interner *interner, const char *text, size_t length)
{
    hash_index_reserve(&interner->index, interner->strings.count);
    const uint32_t hash = hash_bytes(text, length);
    HashSlot *slot = NULL;
    while ((slot = hash_index_probe(&interner->index, hash, slot))->row_after != 0) {
        const char *known = interner->strings.items[slot->row_after - 1];
        if (strncmp(known, text, length) == 0 && known[length] == '\0')
            return (StringId){slot->row_after - 1};
    }
    char *copy = memory_zeroed(length + 1, 1);
    memcpy(copy, text, length);
    ARRAY_PUSH(interner->strings, copy);
    *slot = (HashSlot){hash, (uint32_t)interner->strings.count};
    return (StringId){slot->row_after - 1};
}

void interner_free(Interner *interner)
{
    for (size_t i = 0; i < interner->strings.count; i++)
        free(interner->strings.items[i]);
    free(interner->strings.items);
    free(interner->index.slots);
}
