/* Sums the left margin of a tall image by rows, or by columns. Its lines fit in L2, but each row is
 * on a page of its own. */
#include "../pair.h"

const char planted_cause[] = "tlb";

enum {
    ROWS = 6000,
    WIDTH = 3 * 1024 + 16,
    MARGIN = 16,
    ROUNDS = 4
};
static uint32_t (*image)[WIDTH];

void set_up(void)
{
    image = allocate(ROWS * sizeof *image);
    for (size_t row = 0; row < ROWS; row++)
        for (size_t column = 0; column < MARGIN; column++)
            image[row][column] = random_next();
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t row = 0; row < ROWS; row++)
            for (size_t column = 0; column < MARGIN; column++)
                sum += image[row][column];
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t column = 0; column < MARGIN; column++)
            for (size_t row = 0; row < ROWS; row++)
                sum += image[row][column];
    return sum;
}
