/* Finds the best-scoring chain of pairs that keeps the lines in order. The nearer two costs are,
 * the more they score. A change in how far the lines have moved, which is an insertion or a
 * deletion, loses points. */
#include "analysis/compare/line_alignment.h"

#include "base/memory.h"
#include "base/table.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    EQUAL_SCORE = 8,
    NEAR_SCORE = 4,
    NEAR_FACTOR = 2,
    SIMILAR_SCORE = 3,
    SIMILAR_FACTOR = 16,
    CHANGED_SCORE = 2,
    UNMOVED_START_SCORE = 1,
    SHIFT_PENALTY = 3,
    WINDOW = 512 /* lines at a time, since the work is their square */
};

/* Cell 0 is the empty chain. */
typedef struct {
    int score;         /* of the best chain that ends with this pair */
    uint32_t previous; /* the cell before it in that chain */
    uint32_t best;     /* the best cell at or before both lines */
} Cell;

static uint32_t better(const Cell *cells, uint32_t a, uint32_t b)
{
    return cells[b].score > cells[a].score ? b : a;
}

static void extend(Cell *cell, const Cell *cells, uint32_t previous, int penalty)
{
    if (previous != 0 && cells[previous].score - penalty > cell->score)
        *cell = (Cell){cells[previous].score - penalty, previous, 0};
}

static int score_costs(Cost old, Cost new)
{
    if (old == new)
        return EQUAL_SCORE;
    const uint64_t smaller = MIN(cost_size(old), cost_size(new));
    const uint64_t larger = MAX(cost_size(old), cost_size(new));
    if (larger / NEAR_FACTOR <= smaller)
        return NEAR_SCORE;
    return larger / SIMILAR_FACTOR <= smaller ? SIMILAR_SCORE : CHANGED_SCORE;
}

/* The pair (i, j) is cell (i + 1) * width + j + 1. */
static Cell *score_pairs(const AlignedLine *old, uint32_t height, const AlignedLine *new,
                         uint32_t width)
{
    Cell *cells = memory_zeroed((size_t)height * width, sizeof *cells);
    Table latest = table_make(sizeof(int64_t), 1); /* a shift -> its last cell */
    for (uint32_t i = 0; i + 1 < height; i++) {
        for (uint32_t j = 0; j + 1 < width; j++) {
            const uint32_t at = (i + 1) * width + j + 1;
            const int64_t shift = (int64_t) new[j].number - old[i].number;
            int64_t *same_shift = table_add_values(&latest, &shift);
            Cell *cell = &cells[at];
            cell->score = shift == 0 ? UNMOVED_START_SCORE : 0;
            extend(cell, cells, (uint32_t)*same_shift, 0);
            extend(cell, cells, cells[at - width - 1].best, SHIFT_PENALTY);
            cell->score += score_costs(old[i].costs[0], new[j].costs[0]);
            cell->best =
                better(cells, better(cells, cells[at - width].best, cells[at - 1].best), at);
            *same_shift = at;
        }
    }
    table_free(&latest);
    return cells;
}

static uint32_t window(size_t count)
{
    return count < WINDOW ? (uint32_t)count : WINDOW;
}

/* Most functions have at most moved. */
static bool pair_if_unchanged(AlignedLine *old, AlignedLine *new, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (old[i].costs[0] != new[i].costs[0])
            return false;
    for (size_t i = 0; i < count; i++) {
        old[i].partner = &new[i];
        new[i].partner = &old[i];
    }
    return true;
}

void lines_align(AlignedLine *old, size_t old_count, AlignedLine *new, size_t new_count)
{
    if (old_count == new_count && pair_if_unchanged(old, new, old_count))
        return;
    while (old_count > 0 && new_count > 0) {
        const uint32_t height = window(old_count) + 1, width = window(new_count) + 1;
        const bool last = old_count <= WINDOW && new_count <= WINDOW;
        Cell *cells = score_pairs(old, height, new, width);
        /* The far half of a window is decided again, with more of what follows it in view. */
        size_t old_done = 0, new_done = 0;
        for (uint32_t at = cells[height * width - 1].best; at != 0; at = cells[at].previous) {
            const uint32_t i = at / width - 1, j = at % width - 1;
            if (!last && old_done == 0 && i >= WINDOW / 2 && cells[at].previous != 0)
                continue;
            old[i].partner = &new[j];
            new[j].partner = &old[i];
            if (old_done == 0) {
                old_done = i + 1;
                new_done = j + 1;
            }
        }
        free(cells);
        if (last)
            return;
        if (old_done < WINDOW / 4 && new_done < WINDOW / 4) { /* little in common: keep moving */
            old_done = old_count > WINDOW ? WINDOW / 4 : old_done;
            new_done = new_count > WINDOW ? WINDOW / 4 : new_done;
        }
        old += old_done;
        old_count -= old_done;
        new += new_done;
        new_count -= new_done;
    }
}
