/* Calls a function directly, or through layers that only pass the call on. */
#include "../pair.h"

const char planted_cause[] = "taken-branches";

enum {
    CALLS = 600000
};

SEPARATE static uint64_t encode(uint64_t value)
{
    return value ^ value >> 1;
}

#define WRAPPER(name, inner)                                                                       \
    SEPARATE static uint64_t name(uint64_t value)                                                  \
    {                                                                                              \
        return inner(value);                                                                       \
    }
WRAPPER(driver_encode, encode)
WRAPPER(device_encode, driver_encode)
WRAPPER(channel_encode, device_encode)
WRAPPER(stream_encode, channel_encode)
WRAPPER(compatible_encode, stream_encode)
WRAPPER(public_encode, compatible_encode)

void set_up(void) {}

uint64_t fast(void)
{
    uint64_t sum = 0;
    for (uint64_t i = 0; i < CALLS; i++)
        sum += encode(i);
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    for (uint64_t i = 0; i < CALLS; i++)
        sum += public_encode(i);
    return sum;
}
