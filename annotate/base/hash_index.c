/* Hashing, and the growth of an index. Slots keep their hash, so growing reads no key. */
#include "base/hash_index.h"

#include "base/memory.h"

#include <stdlib.h>
#include <xxhash.h>

enum {
    FIRST_SIZE = 64
};

uint32_t hash_bytes(const void *bytes, size_t size)
{
    return (uint32_t)XXH3_64bits(bytes, size);
}

void hash_index_reserve(HashIndex *index, size_t count)
{
    if (count < index->size / 4 * 3)
        return;
    if (count >= INT32_MAX)
        memory_exhausted();
    size_t size = FIRST_SIZE;
    while (count >= size / 4 * 3)
        size *= 2;
    HashSlot *slots = memory_zeroed(size, sizeof *slots);
    for (size_t old = 0; old < index->size; old++) {
        if (index->slots[old].row_after == 0)
            continue;
        size_t at = index->slots[old].hash & (size - 1);
        while (slots[at].row_after != 0)
            at = (at + 1) & (size - 1);
        slots[at] = index->slots[old];
    }
    free(index->slots);
    *index = (HashIndex){slots, size};
}
