/* Reads both tables in order, a group at a time. */
#include "analysis/compare/line_pairs.h"

#include "analysis/compare/line_alignment.h"

#include <stdlib.h>

/* Lines are aligned in groups, of one function and file. */
static int compare_groups(const Line *a, const Line *b)
{
    const int order = COMPARE(a->function.index, b->function.index);
    return order != 0 ? order : COMPARE(a->file.index, b->file.index);
}

static int order_lines(const void *a, const void *b, void *table)
{
    const Line *left = table_key(table, *(const uint32_t *)a);
    const Line *right = table_key(table, *(const uint32_t *)b);
    const int order = compare_groups(left, right);
    return order != 0 ? order : COMPARE(left->line, right->line);
}

typedef struct {
    const Table *table;
    uint32_t *rows, next;
    AlignedLine *group;
    size_t count;
} LineReader;

static const Line *peek(const LineReader *reader)
{
    return reader->next < reader->table->count
               ? table_key(reader->table, reader->rows[reader->next])
               : NULL;
}

static void read_group(LineReader *reader, const Line *group)
{
    reader->count = 0;
    for (const Line *line; (line = peek(reader)) != NULL && compare_groups(line, group) == 0;)
        reader->group[reader->count++] = (AlignedLine){
            line->line, table_values(reader->table, reader->rows[reader->next++]), NULL};
}

/* For a line of the group that was last read. */
static uint32_t row_of(const LineReader *reader, const AlignedLine *line)
{
    return line != NULL
               ? reader->rows[reader->next - reader->count + (size_t)(line - reader->group)]
               : TABLE_NO_ROW;
}

static void pair_group(LinePairs *pairs, const LineReader *old, const LineReader *new)
{
    for (const AlignedLine *line = old->group; line < old->group + old->count; line++)
        ARRAY_PUSH(*pairs, ((LinePair){{row_of(old, line), row_of(new, line->partner)}}));
    for (const AlignedLine *line = new->group; line < new->group + new->count; line++)
        if (line->partner == NULL)
            ARRAY_PUSH(*pairs, ((LinePair){{TABLE_NO_ROW, row_of(new, line)}}));
}

LinePairs line_pairs_find(const Table *const tables[SIDES])
{
    LinePairs pairs = {0};
    LineReader readers[SIDES], *old = &readers[SIDE_OLD], *new = &readers[SIDE_NEW];
    for (Side side = 0; side < SIDES; side++) {
        const Table *lines = tables[side];
        readers[side] = (LineReader){lines, table_sorted_rows(lines, order_lines, lines), 0,
                                     memory_zeroed(lines->count, sizeof(AlignedLine)), 0};
    }
    for (;;) {
        const Line *group = peek(old), *other = peek(new);
        if (group == NULL || (other != NULL && compare_groups(other, group) < 0))
            group = other;
        if (group == NULL)
            break;
        read_group(old, group);
        read_group(new, group);
        lines_align(old->group, old->count, new->group, new->count);
        pair_group(&pairs, old, new);
    }
    for (Side side = 0; side < SIDES; side++) {
        free(readers[side].rows);
        free(readers[side].group);
    }
    return pairs;
}
