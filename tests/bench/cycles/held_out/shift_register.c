/* Sums the last 8 bytes at each place of a stream: kept in a register, or read back from the buffer
 * that they were just written to. */
#include "../pair.h"

#include <string.h>

const char planted_cause[] = "store-forwarding";

enum {
    BYTES = 8192,
    ROUNDS = 48
};
static uint8_t input[BYTES], output[8 + BYTES];

void set_up(void)
{
    for (size_t i = 0; i < BYTES; i++)
        input[i] = random_next();
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS) {
        uint64_t last = 0;
        for (size_t i = 0; i < BYTES; i++) {
            output[8 + i] = input[i] ^ 0x5a;
            last = last >> 8 | (uint64_t)output[8 + i] << 56;
            sum += last;
        }
    }
    return sum + output[BYTES];
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < BYTES; i++) {
            uint64_t last;
            output[8 + i] = input[i] ^ 0x5a;
            memcpy(&last, &output[i + 1], sizeof last);
            sum += last;
        }
    return sum + output[BYTES];
}
