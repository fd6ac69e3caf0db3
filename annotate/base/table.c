/* Keyed rows in one block. Adding and finding take constant time on average. */
#include "base/table.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

Table table_make(size_t key_size, size_t width)
{
    const size_t key_words = (key_size + sizeof(int64_t) - 1) / sizeof(int64_t);
    return (Table){
        .key_size = key_size, .width = width, .stride = (width + key_words) * sizeof(int64_t)};
}

Table table_copy(const Table *table)
{
    Table copy = table_make(table->key_size, table->width);
    for (uint32_t row = 0; row < table->count; row++)
        table_set(&copy, table_key(table, row), table_values(table, row));
    return copy;
}

void table_free(Table *table)
{
    free(table->rows);
    free(table->index.slots);
}

static HashSlot *find_slot(const Table *table, const void *key, uint32_t hash)
{
    HashSlot *slot = NULL;
    do
        slot = hash_index_probe(&table->index, hash, slot);
    while (slot->row_after != 0 &&
           memcmp(table_key(table, slot->row_after - 1), key, table->key_size) != 0);
    return slot;
}

void table_reserve(Table *table, uint32_t count)
{
    hash_index_reserve(&table->index, count);
    table->rows = memory_reserve(table->rows, &table->capacity, count, table->stride);
}

void table_prefetch(const Table *table, const void *key)
{
    if (table->index.size > 0)
        __builtin_prefetch(
            &table->index.slots[hash_bytes(key, table->key_size) & (table->index.size - 1)]);
}

uint32_t table_add(Table *table, const void *key)
{
    hash_index_reserve(&table->index, table->count);
    const uint32_t hash = hash_bytes(key, table->key_size);
    HashSlot *slot = find_slot(table, key, hash);
    if (slot->row_after == 0) {
        table->rows =
            memory_reserve(table->rows, &table->capacity, table->count + 1, table->stride);
        int64_t *values = table_values(table, table->count);
        memset(values, 0, table->width * sizeof *values);
        memcpy(values + table->width, key, table->key_size);
        *slot = (HashSlot){hash, ++table->count};
    }
    return slot->row_after - 1;
}

int64_t *table_add_values(Table *table, const void *key)
{
    return table_values(table, table_add(table, key));
}

void table_set(Table *table, const void *key, const int64_t *values)
{
    memcpy(table_add_values(table, key), values, table->width * sizeof *values);
}

uint32_t table_find(const Table *table, const void *key)
{
    if (table->count == 0)
        return TABLE_NO_ROW;
    const HashSlot *slot = find_slot(table, key, hash_bytes(key, table->key_size));
    return slot->row_after == 0 ? TABLE_NO_ROW : slot->row_after - 1;
}

void table_widen(Table *table, size_t width)
{
    assert(width >= table->width);
    if (width == table->width)
        return;
    Table wider = table_make(table->key_size, width);
    for (uint32_t row = 0; row < table->count; row++) {
        const uint32_t copy = table_add(&wider, table_key(table, row));
        memcpy(table_values(&wider, copy), table_values(table, row),
               table->width * sizeof(int64_t));
    }
    table_free(table);
    *table = wider;
}

typedef struct {
    RowOrder *order;
    const void *context;
} Ordering;

/* qsort need not be stable, and output must repeat on any libc. */
static int compare_then_by_row(const void *a, const void *b, void *context)
{
    const Ordering *ordering = context;
    const int order = ordering->order(a, b, (void *)ordering->context);
    return order != 0 ? order : COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

uint32_t *table_sorted_rows(const Table *table, RowOrder *order, const void *context)
{
    uint32_t *rows = memory_zeroed(table->count, sizeof *rows);
    for (uint32_t row = 0; row < table->count; row++)
        rows[row] = row;
    qsort_r(rows, table->count, sizeof *rows, compare_then_by_row, &(Ordering){order, context});
    return rows;
}

typedef struct {
    const Table *table;
    size_t column;
} Column;

static int compare_values(const void *a, const void *b, void *context)
{
    const Column *by = context;
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return COMPARE(table_values(by->table, right)[by->column],
                   table_values(by->table, left)[by->column]);
}

uint32_t *table_rows_by_value(const Table *table, size_t column)
{
    return table_sorted_rows(table, compare_values, &(Column){table, column});
}
