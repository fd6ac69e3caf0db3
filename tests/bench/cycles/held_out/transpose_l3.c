/* Transposes a matrix of 2 MiB in tiles, or row by row. */
#include "../pair.h"

const char planted_cause[] = "cache-misses";

enum {
    SIDE = 512,
    TILE = 8,
    ROUNDS = 3
};
static uint64_t (*from)[SIDE], (*to)[SIDE];

void set_up(void)
{
    from = allocate(SIDE * sizeof *from);
    to = allocate(SIDE * sizeof *to);
    for (size_t row = 0; row < SIDE; row++)
        for (size_t column = 0; column < SIDE; column++)
            from[row][column] = row * SIDE + column;
}

uint64_t fast(void)
{
    REPEAT (ROUNDS)
        for (size_t top = 0; top < SIDE; top += TILE)
            for (size_t start = 0; start < SIDE; start += TILE)
                for (size_t row = top; row < top + TILE; row++)
                    for (size_t column = start; column < start + TILE; column++)
                        to[row][column] = from[column][row];
    return to[3][400];
}

uint64_t slow(void)
{
    REPEAT (ROUNDS)
        for (size_t row = 0; row < SIDE; row++)
            for (size_t column = 0; column < SIDE; column++)
                to[row][column] = from[column][row];
    return to[3][400];
}
