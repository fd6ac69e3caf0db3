/* Packs channels into pixels by shifts, or by storing bytes and loading the word. */
#include "../pair.h"

const char planted_cause[] = "store-forwarding";

enum {
    COUNT = 4096,
    ROUNDS = 96
};
typedef union {
    uint8_t channels[4];
    uint32_t word;
} Pixel;
static uint8_t red[COUNT], green[COUNT], blue[COUNT];

SEPARATE static void set_by_shifts(Pixel *pixel, uint8_t r, uint8_t g, uint8_t b)
{
    pixel->word = r | g << 8 | b << 16;
}

SEPARATE static void set_by_bytes(Pixel *pixel, uint8_t r, uint8_t g, uint8_t b)
{
    pixel->channels[0] = r;
    pixel->channels[1] = g;
    pixel->channels[2] = b;
}

static inline uint64_t sum_pixels(void (*set)(Pixel *, uint8_t, uint8_t, uint8_t))
{
    uint64_t sum = 0;
    Pixel pixel = {.word = 0};
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++) {
            set(&pixel, red[i], green[i], blue[i]);
            sum += pixel.word;
        }
    return sum;
}

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++) {
        red[i] = random_next();
        green[i] = random_next();
        blue[i] = random_next();
    }
}

uint64_t fast(void)
{
    return sum_pixels(set_by_shifts);
}

uint64_t slow(void)
{
    return sum_pixels(set_by_bytes);
}
