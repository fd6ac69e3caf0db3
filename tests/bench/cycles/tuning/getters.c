/* Reads fields directly, or through getters that cannot be inlined. */
#include "../pair.h"

const char planted_cause[] = "taken-branches";

enum {
    COUNT = 1024,
    ROUNDS = 512
};
typedef struct {
    uint32_t x, y, z;
} Point;
static Point points[COUNT];

SEPARATE static uint32_t get_x(const Point *point)
{
    return point->x;
}

SEPARATE static uint32_t get_y(const Point *point)
{
    return point->y;
}

SEPARATE static uint32_t get_z(const Point *point)
{
    return point->z;
}

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++)
        points[i] = (Point){random_next(), random_next(), random_next()};
}

uint64_t fast(void)
{
    uint32_t sum = 0;
    REPEAT (ROUNDS)
        for (const Point *point = points; point < points + COUNT; point++)
            sum += point->x + point->y + point->z;
    return sum;
}

uint64_t slow(void)
{
    uint32_t sum = 0;
    REPEAT (ROUNDS)
        for (const Point *point = points; point < points + COUNT; point++)
            sum += get_x(point) + get_y(point) + get_z(point);
    return sum;
}
