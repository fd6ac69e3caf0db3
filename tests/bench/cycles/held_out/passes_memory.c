/* Takes the sum and the parity of 80 MiB with vectors: in one pass, or in two. */
#include "../pair.h"

const char planted_cause[] = "bandwidth";

enum {
    VECTORS = (80 << 20) / sizeof(U64x4)
};
static U64x4 *data;

void set_up(void)
{
    data = allocate(VECTORS * sizeof *data);
    for (size_t i = 0; i < VECTORS; i += 37)
        data[i][i % 4] = random_next();
}

uint64_t fast(void)
{
    U64x4 sum = {0}, parity = {0};
    for (size_t i = 0; i < VECTORS; i += 2) {
        sum += data[i] + data[i + 1];
        parity ^= data[i] ^ data[i + 1];
    }
    return sum_u64x4(sum + parity);
}

uint64_t slow(void)
{
    U64x4 sum = {0}, parity = {0};
    for (size_t i = 0; i < VECTORS; i += 2)
        sum += data[i] + data[i + 1];
    for (size_t i = 0; i < VECTORS; i += 2)
        parity ^= data[i] ^ data[i + 1];
    return sum_u64x4(sum + parity);
}
