/* Finds the loudest window of a signal with a running sum, or by summing each window anew. */
#include "../pair.h"

const char planted_cause[] = "work";

enum {
    COUNT = 4096,
    WINDOW = 12,
    ROUNDS = 32
};
static int16_t samples[COUNT + WINDOW];

static inline int magnitude(size_t i)
{
    return samples[i] < 0 ? -samples[i] : samples[i];
}

void set_up(void)
{
    for (size_t i = 0; i < COUNT + WINDOW; i++)
        samples[i] = (int16_t)random_next();
}

uint64_t fast(void)
{
    int loudest = 0;
    REPEAT (ROUNDS) {
        int sum = 0;
        for (size_t i = 0; i < WINDOW; i++)
            sum += magnitude(i);
        for (size_t i = 0; i < COUNT; i++) {
            loudest = sum > loudest ? sum : loudest;
            sum += magnitude(i + WINDOW) - magnitude(i);
        }
    }
    return loudest;
}

uint64_t slow(void)
{
    int loudest = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++) {
            int sum = 0;
            for (size_t k = 0; k < WINDOW; k++)
                sum += magnitude(i + k);
            loudest = sum > loudest ? sum : loudest;
        }
    return loudest;
}
