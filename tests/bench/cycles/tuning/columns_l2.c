/* Sums a matrix of 512 KiB by rows, or by columns. */
#include "../pair.h"

const char planted_cause[] = "cache-misses";

enum {
    SIDE = 256,
    ROUNDS = 24
};
static uint64_t (*matrix)[SIDE];

void set_up(void)
{
    matrix = allocate(SIDE * sizeof *matrix);
    for (size_t row = 0; row < SIDE; row++)
        for (size_t column = 0; column < SIDE; column++)
            matrix[row][column] = random_next();
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t row = 0; row < SIDE; row++)
            for (size_t column = 0; column < SIDE; column++)
                sum += matrix[row][column];
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t column = 0; column < SIDE; column++)
            for (size_t row = 0; row < SIDE; row++)
                sum += matrix[row][column];
    return sum;
}
