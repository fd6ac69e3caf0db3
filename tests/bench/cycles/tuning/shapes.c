/* Calls a method of each shape, with the shapes grouped by kind or mixed. */
#include "../pair.h"

const char planted_cause[] = "indirect-mispredicts";

enum {
    COUNT = 200000,
    KINDS = 4
};
typedef struct {
    uint8_t kind, size;
} Shape;
static Shape grouped[COUNT], mixed[COUNT];

static uint32_t square(uint32_t size)
{
    return size * size;
}

static uint32_t triangle(uint32_t size)
{
    return size * size / 2;
}

static uint32_t circle(uint32_t size)
{
    return size * size * 201 / 256;
}

static uint32_t strip(uint32_t size)
{
    return size * 3;
}

SEPARATE static uint64_t total_area(const Shape *shapes)
{
    static uint32_t (*const area[KINDS])(uint32_t) = {square, triangle, circle, strip};
    uint64_t total = 0;
    for (size_t i = 0; i < COUNT; i++)
        total += area[shapes[i].kind](shapes[i].size);
    return total;
}

void set_up(void)
{
    const uint32_t *order = random_order(COUNT);
    for (size_t i = 0; i < COUNT; i++)
        mixed[order[i]] = grouped[i] = (Shape){i * KINDS / COUNT, random_next()};
}

uint64_t fast(void)
{
    return total_area(grouped);
}

uint64_t slow(void)
{
    return total_area(mixed);
}
