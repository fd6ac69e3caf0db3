/* Counts the points in a circle by their squared distance, or by its root. */
#include "../pair.h"

#include <math.h>

const char planted_cause[] = "division";

enum {
    COUNT = 1024,
    ROUNDS = 768,
    RADIUS = 700
};
static double x[COUNT], y[COUNT];

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++) {
        x[i] = (double)(random_next() % 1000);
        y[i] = (double)(random_next() % 1000);
    }
}

uint64_t fast(void)
{
    uint64_t inside = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            inside += x[i] * x[i] + y[i] * y[i] < RADIUS * RADIUS;
    return inside;
}

uint64_t slow(void)
{
    uint64_t inside = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            inside += sqrt(x[i] * x[i] + y[i] * y[i]) < RADIUS;
    return inside;
}
