/* A hash table whose rows are a fixed-size key and some 64-bit values, numbered as they arrive.
 * Keys are compared as bytes, so a key type must have no padding. Adding a row can move the others.
 */
#ifndef ANNOTATE_BASE_TABLE_H
#define ANNOTATE_BASE_TABLE_H

#include "base/hash_index.h"

#define TABLE_NO_ROW UINT32_MAX

typedef struct {
    unsigned char *rows; /* each is `width` values, then the key */
    size_t key_size, width, stride, capacity;
    uint32_t count;
    HashIndex index;
} Table;

/* Allocates nothing until the first row is added. */
Table table_make(size_t key_size, size_t width);
Table table_copy(const Table *table);
void table_free(Table *table);

/* Makes room for this many rows at once, which saves moving them as the table grows. */
void table_reserve(Table *table, uint32_t count);

/* Starts to fetch what a later look-up of this key reads first. */
void table_prefetch(const Table *table, const void *key);

/* The row with this key. A new one has all values 0. */
uint32_t table_add(Table *table, const void *key);

/* The values of that row. */
int64_t *table_add_values(Table *table, const void *key);

/* The row with this key, or TABLE_NO_ROW. */
uint32_t table_find(const Table *table, const void *key);

/* Gives the row with this key these values. */
void table_set(Table *table, const void *key, const int64_t *values);

/* Appends zero values to every row. */
void table_widen(Table *table, size_t width);

/* Compares two row numbers, given as pointers to uint32_t. */
typedef int RowOrder(const void *a, const void *b, void *context);

/* All row numbers in the given order, and ties in the order added. The caller frees them. */
uint32_t *table_sorted_rows(const Table *table, RowOrder *order, const void *context);

/* Likewise by one value, from the highest. */
uint32_t *table_rows_by_value(const Table *table, size_t column);

/* Negative, zero or positive, for a RowOrder. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline int64_t *table_values(const Table *table, uint32_t row)
{
    return (int64_t *)(table->rows + row * table->stride);
}

static inline const void *table_key(const Table *table, uint32_t row)
{
    return table_values(table, row) + table->width;
}

#endif
