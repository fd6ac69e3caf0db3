/* An open-addressed index from hashes to row numbers. Its owner keeps and compares the keys. */
#ifndef ANNOTATE_BASE_HASH_INDEX_H
#define ANNOTATE_BASE_HASH_INDEX_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t hash;
    uint32_t row_after; /* the row number plus one; 0 in a free slot */
} HashSlot;

/* A zeroed HashIndex is empty. Release it with free(slots). */
typedef struct {
    HashSlot *slots;
    size_t size; /* a power of two */
} HashIndex;

uint32_t hash_bytes(const void *bytes, size_t size);

/* Makes sure that an index of `count` rows can take one more. */
void hash_index_reserve(HashIndex *index, size_t count);

/* The next slot after `previous` (NULL to begin) that is free or holds this hash. */
static inline HashSlot *hash_index_probe(const HashIndex *index, uint32_t hash,
                                         const HashSlot *previous)
{
    const size_t mask = index->size - 1;
    size_t at = (previous == NULL ? hash : (size_t)(previous - index->slots) + 1) & mask;
    while (index->slots[at].row_after != 0 && index->slots[at].hash != hash)
        at = (at + 1) & mask;
    return &index->slots[at];
}

#endif
